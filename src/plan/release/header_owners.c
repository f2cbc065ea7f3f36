/* Decides which library each header of a release belongs to. All libraries share one include
 * folder, and a change has to be reported for the library that it breaks, and for no other. In this
 * order:
 *
 *   1. A header belongs to each library whose exports it declares.
 *   2. One that declares none goes with the headers that include it. If it is an umbrella over
 *    headers that refuse to be included directly, it goes with those too.
 *   3. What is left goes with what it includes, else with most of the headers in its folder.
 *
 * A header in a folder of internals goes only with its includers.
 * A library gets the same headers on both sides, so that a change of owner is no removal. */
#include "header_graph.h"

#include "abicheck/model/file_kinds.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"

typedef struct Owners {
    Arena *arena;
    Plan *plan;
    Map by_export; /* a name to the Indexes of the pairs that export it */
    Map by_scope;  /* the same for the classes and functions in mangled names */
} Owners;

static bool add_index(Arena *arena, Indexes *indexes, uint32_t index)
{
    for (size_t i = 0; i < indexes->count; i++)
        if (indexes->items[i] == index)
            return false;
    vec_push(arena, indexes, index);
    return true;
}

static bool add_indexes(Arena *arena, Indexes *indexes, const Indexes *more)
{
    bool has_grown = false;
    for (size_t i = 0; more && more != indexes && i < more->count; i++)
        has_grown |= add_index(arena, indexes, more->items[i]);
    return has_grown;
}

static Indexes *indexes_at(Arena *arena, Map *map, const char *key)
{
    return MAP_SLOT(arena, map, key, Indexes);
}

/* Of `geo::Shape::area`, the last two may be what a header declares. */
static void index_mangled(Owners *owners, const char *symbol, uint32_t pair)
{
    Arena *arena = owners->arena;
    CxxName name = cxx_name_of_symbol(arena, symbol);
    const char *parts[] = {name.own, unscoped_name(cxx_scope_of(arena, &name))};
    for (size_t i = 0; name.role == CXX_ITSELF && i < COUNT_OF(parts); i++)
        add_index(arena, indexes_at(arena, &owners->by_scope, parts[i]), pair);
}

static void index_exports(Owners *owners, const Binary *binary, uint32_t pair)
{
    if (!binary || !binary->library)
        return;
    vec_each (symbol, &binary->library->exports) {
        if (!is_mangled(symbol->name))
            add_index(owners->arena, indexes_at(owners->arena, &owners->by_export, symbol->name),
                      pair);
        else if (!symbol->is_weak)
            index_mangled(owners, symbol->name, pair);
    }
}

/* An old file that cannot be read says nothing, so its successor is asked. */
static bool is_plugin(const Owners *owners, uint32_t index)
{
    const Binary *const *binaries = owners->plan->components.items[index].binaries;
    const Binary *binary = binaries[0] && binaries[0]->library ? binaries[0] : binaries[1];
    return binary->is_plugin && !binary->library->is_program &&
           !(lies_in_library_folder(binary->inner) && starts_with(path_name(binary->place), "lib"));
}

/* A name that several plugins export is an entry point, and its header is their host's. */
static void add_exporters(const Owners *owners, ReleaseHeader *header, const Indexes *exporters)
{
    for (size_t i = 0; exporters && i < exporters->count; i++)
        if (exporters->count == 1 || !is_plugin(owners, exporters->items[i]))
            add_index(owners->arena, &header->owners, exporters->items[i]);
}

static void find_exporters(const Owners *owners, ReleaseHeader *header)
{
    if (header->is_internal)
        return;
    vec_each (name, &header->glance.names)
        add_exporters(owners, header, map_get(&owners->by_export, *name));
    if (!header->owners.count || header_kind(header->name) == HEADER_CXX)
        vec_each (name, &header->glance.heads)
            add_exporters(owners, header, map_get(&owners->by_scope, *name));
    header->declares_exports = header->owners.count > 0;
}

static void hand_down(Arena *arena, ReleaseHeader *top)
{
    ReleaseHeaders pending = {0};
    vec_push(arena, &pending, top);
    while (pending.count) {
        const ReleaseHeader *header = pending.items[--pending.count];
        vec_each (included, &header->includes)
            if (!(*included)->declares_exports &&
                add_indexes(arena, &(*included)->owners, &header->owners))
                vec_push(arena, &pending, *included);
    }
}

typedef struct Poll {
    NumberMap votes;
    uint32_t winner;
} Poll;

static void vote(Arena *arena, Poll *poll, const Indexes *owners)
{
    vec_each (owner, owners) {
        uint32_t votes = number_map_get(&poll->votes, *owner) + 1;
        number_map_put(arena, &poll->votes, *owner, votes);
        if (votes > number_map_get(&poll->votes, poll->winner))
            poll->winner = *owner;
    }
}

static void join_refusing_includes(Arena *arena, ReleaseHeader *header)
{
    vec_each (included, &header->includes)
        if ((*included)->glance.may_stop && (*included)->declares_exports)
            add_indexes(arena, &header->owners, &(*included)->owners);
}

static void join_most_includes(Arena *arena, ReleaseHeader *header)
{
    Poll poll = {0};
    vec_each (included, &header->includes)
        vote(arena, &poll, &(*included)->owners);
    if (poll.votes.count)
        add_index(arena, &header->owners, poll.winner);
}

/* Each folder to the Poll of the headers in and below it. */
static Map count_by_folder(Arena *arena, const ReleaseHeaders *headers)
{
    Map folders = {0};
    vec_each (header, headers) {
        for (const char *folder = (*header)->name;
             (*header)->declares_exports && !same_string(folder, ".");) {
            folder = path_parent(arena, folder);
            Poll *poll = MAP_SLOT(arena, &folders, folder, Poll);
            vote(arena, poll, &(*header)->owners);
        }
    }
    return folders;
}

static void join_folder(Arena *arena, ReleaseHeader *header, const Map *folders)
{
    for (const char *folder = header->name; !header->owners.count && !same_string(folder, ".");) {
        folder = path_parent(arena, folder);
        const Poll *poll = map_get(folders, folder);
        if (poll)
            vec_push(arena, &header->owners, poll->winner);
    }
}

static void find_owners(const Owners *owners, const ReleaseHeaders *headers)
{
    Arena *arena = owners->arena;
    vec_each (header, headers)
        find_exporters(owners, *header);
    vec_each (header, headers)
        if (!(*header)->declares_exports && !(*header)->is_internal)
            join_refusing_includes(arena, *header);
    vec_each (header, headers)
        hand_down(arena, *header);
    Map folders = count_by_folder(arena, headers);
    vec_each (header, headers) {
        if ((*header)->is_internal)
            continue;
        if (!(*header)->owners.count)
            join_most_includes(arena, *header);
        join_folder(arena, *header, &folders);
        hand_down(arena, *header);
    }
}

static void give_header(Arena *arena, SideRequest *side, const ReleaseHeader *header)
{
    vec_push(arena, &side->chosen_headers, header->found->path);
    if (!strings_contain(&side->headers, header->found->folder))
        vec_push(arena, &side->headers, header->found->folder);
}

static void mark_hosted_plugins(const Owners *owners, const Release sides[2])
{
    for (uint32_t i = 0; i < owners->plan->components.count; i++) {
        Component *pair = &owners->plan->components.items[i];
        bool is_read = pair->binaries[0] && pair->binaries[0]->library;
        pair->is_hosted_plugin = is_read && is_plugin(owners, i) && sides[0].headers.count &&
                                 sides[1].headers.count && !pair->sides[0].chosen_headers.count &&
                                 !pair->sides[1].chosen_headers.count;
    }
}

Strings share_out_headers(Arena *arena, const Release sides[2], Plan *plan)
{
    if (!sides[0].headers.count && !sides[1].headers.count)
        return (Strings){0};
    Arena scratch = {0};
    Owners owners = {.arena = &scratch, .plan = plan};
    for (uint32_t i = 0; i < plan->components.count; i++)
        for (size_t side = 0; side < 2; side++)
            index_exports(&owners, plan->components.items[i].binaries[side], i);
    HeaderGraph graphs[2];
    Map by_name = {0}; /* a header's name to its owners on either side */
    for (size_t side = 0; side < 2; side++) {
        graphs[side] = header_graph_of(&scratch, &sides[side]);
        find_owners(&owners, &graphs[side].headers);
        vec_each (header, &graphs[side].headers)
            add_indexes(&scratch, indexes_at(&scratch, &by_name, (*header)->name),
                        &(*header)->owners);
    }
    Strings internal = {0};
    Component rest = {.name = "headers"};
    for (size_t side = 0; side < 2; side++) {
        vec_each (header, &graphs[side].headers) {
            const Indexes *all = map_get(&by_name, (*header)->name);
            vec_each (index, all)
                give_header(arena, &plan->components.items[*index].sides[side], *header);
            if (!all->count && !(*header)->is_internal)
                give_header(arena, &rest.sides[side], *header);
            else if (!all->count && side == 0)
                vec_push(arena, &internal, arena_string(arena, (*header)->name));
        }
    }
    mark_hosted_plugins(&owners, sides);
    if (rest.sides[0].chosen_headers.count)
        vec_push(arena, &plan->components, rest);
    for (size_t side = 0; side < 2; side++) {
        Strings folders = {0};
        map_each (folder, &graphs[side].include_dirs)
            vec_push(arena, &folders, arena_string(arena, folder->key));
        vec_each (pair, &plan->components)
            pair->sides[side].include_dirs = folders;
    }
    arena_release(&scratch);
    return internal;
}
