/* Decides which library each header of a release belongs to. All libraries share one include
 * folder, and a change has to be reported for the library that it breaks, and for no other. In this
 * order:
 *
 *   1. A header belongs to each library whose exports it declares.
 *   2. One that declares none goes with the headers that include it. If it is an umbrella over
 *    headers that refuse to be included directly, it goes with those too.
 *   3. What is left goes with what it includes, else with most of the headers in its folder.
 *   4. If 2 or 3 gave a header to a library and to one that it needs, only the latter keeps it.
 *
 * A header in a folder of internals goes only with its includers.
 * A library gets the same headers on both sides, so that a change of owner is no removal. */
#include "header_graph.h"

#include "abicheck/model/file_kinds.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"

typedef VEC(CxxName) CxxNames;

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

/* Only a class has these. A mangled name does not tell one from a namespace otherwise. */
static bool shows_class(Arena *arena, const CxxName *name)
{
    return name->is_const || is_constructor_or_destructor(arena, name);
}

/* Of `geo::Shape::area`, a header declares `Shape`, or `area` if `Shape` is a namespace. */
static void index_mangled(Owners *owners, const CxxNames *names, uint32_t pair)
{
    Arena *arena = owners->arena;
    Map classes = {0};
    vec_each (name, names)
        if (shows_class(arena, name))
            map_add(arena, &classes, cxx_scope_of(arena, name), NULL);
    vec_each (name, names) {
        const char *scope = cxx_scope_of(arena, name);
        add_index(arena, indexes_at(arena, &owners->by_scope, unscoped_name(scope)), pair);
        if (!map_has(&classes, scope))
            add_index(arena, indexes_at(arena, &owners->by_scope, name->own), pair);
    }
}

static void index_exports(Owners *owners, const Binary *binary, uint32_t pair)
{
    if (!binary || !binary->library)
        return;
    CxxNames mangled = {0};
    vec_each (symbol, &binary->library->exports) {
        if (!is_mangled(symbol->name)) {
            add_index(owners->arena, indexes_at(owners->arena, &owners->by_export, symbol->name),
                      pair);
        } else if (!symbol->is_weak) {
            CxxName name = cxx_name_of_symbol(owners->arena, symbol->name);
            if (name.role == CXX_ITSELF)
                vec_push(owners->arena, &mangled, name);
        }
    }
    index_mangled(owners, &mangled, pair);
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

/* In both releases. */
static bool needs(const Component *user, const Component *provider)
{
    for (size_t side = 0; side < 2; side++) {
        const Library *own = library_of_pair(user, side);
        const Library *other = library_of_pair(provider, side);
        if (!own || !other || !strings_contain(&own->linkage.needed, other->soname))
            return false;
    }
    return true;
}

static void leave_to_providers(const Owners *owners, Indexes *indexes)
{
    const Component *pairs = owners->plan->components.items;
    for (size_t i = indexes->count; i--;) {
        bool is_user = false;
        for (size_t j = 0; j < indexes->count && !is_user; j++)
            is_user = j != i && needs(&pairs[indexes->items[i]], &pairs[indexes->items[j]]);
        if (is_user)
            indexes->items[i] = indexes->items[--indexes->count];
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
    vec_each (header, headers)
        if (!(*header)->declares_exports)
            leave_to_providers(owners, &(*header)->owners);
}

static void give_header(Arena *arena, SideRequest *side, const ReleaseHeader *header)
{
    vec_push(arena, &side->chosen_headers, header->found->path);
    if (!strings_contain(&side->headers, header->found->folder))
        vec_push(arena, &side->headers, header->found->folder);
}

/* False if some owner will not be compared, so that nobody may look at the change. */
static bool mark_changed_header(const Owners *owners, const Indexes *indexes)
{
    bool are_compared = true;
    vec_each (index, indexes) {
        Component *pair = &owners->plan->components.items[*index];
        pair->has_changed_header = true;
        are_compared &= library_of_pair(pair, 0) && library_of_pair(pair, 1);
    }
    return are_compared;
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
    graph_headers(&scratch, sides, graphs);
    Map by_name = {0}; /* a header's name to its owners on either side */
    for (size_t side = 0; side < 2; side++) {
        find_owners(&owners, &graphs[side].headers);
        vec_each (header, &graphs[side].headers)
            add_indexes(&scratch, indexes_at(&scratch, &by_name, (*header)->name),
                        &(*header)->owners);
    }
    Strings internal = {0};
    Component rest = {.name = "headers"};
    /* Nothing is known of the folders that -I names. */
    bool may_all_differ = sides[0].input->include_dirs.count || sides[1].input->include_dirs.count;

    for (size_t side = 0; side < 2; side++) {
        vec_each (header, &graphs[side].headers) {
            const Indexes *all = map_get(&by_name, (*header)->name);
            vec_each (index, all)
                give_header(arena, &plan->components.items[*index].sides[side], *header);
            if (!(*header)->is_unchanged) {
                may_all_differ |= !mark_changed_header(&owners, all);
                rest.has_changed_header |= !all->count;
            }
            if (!all->count && !(*header)->is_internal)
                give_header(arena, &rest.sides[side], *header);
            else if (!all->count && side == 0)
                vec_push(arena, &internal, arena_string(arena, (*header)->name));
        }
    }
    vec_each (pair, &plan->components)
        pair->has_changed_header |= may_all_differ && pair->sides[0].chosen_headers.count;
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
