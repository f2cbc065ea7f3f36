/* Takes one side, or two side by side, through the steps of side.h. */
#include "abicheck/load/load.h"

#include "side.h"

#include "abicheck/load/assemble.h"
#include "abicheck/os/parallel.h"

enum { MOST_SIDES = 2 };

static bool has_failed(const Loading *sides, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (error_is_set(&sides[i].error))
            return true;
    return false;
}

static const Target *own_target(const Loading *loading)
{
    const Loaded *loaded = loading->loaded;
    if (loaded->abi)
        return loaded->abi->types->target;
    return loaded->library ? loaded->library->target : NULL;
}

/* Headers alone are laid out for the processor of whatever they are compared with. */
static const Target *choose_target(const Loading *loading)
{
    const Target *target = own_target(loading);
    if (!target && loading->other)
        target = own_target(loading->other);
    if (!target)
        target = loading->loader->target;
    return target ? target : target_host();
}

/* What old clients could see into has to be compared, even if the new headers hide it. */
static const Map *visible_records(Arena *arena, const Loaded *old)
{
    const TypeGraph *graph = old->headers ? old->headers->types : NULL;
    if (old->abi)
        graph = old->abi->types;
    Map *names = NEW(arena, Map);
    for (TypeId id = 0; graph && id < graph->nodes.count; id++) {
        const Type *record = type_resolved(graph, id);
        if (type_at(graph, id)->name && type_is_record(record) && !type_is_opaque(record) &&
            !record->is_hidden)
            map_add(arena, names, type_at(graph, id)->name, NULL);
    }
    return names;
}

static Map declared_symbols(Arena *arena, const Loaded *old)
{
    if (!old->abi)
        return old->promised;
    Map names = {0};
    vec_each (entry, &old->abi->entries)
        if (entry->is_declared)
            map_add(arena, &names, entry->symbol.name, NULL);
    return names;
}

static const Abi *merge_evidence(Loading *loading)
{
    const Loaded *loaded = loading->loaded;
    const Library *library = loaded->library;
    const Compiled *compiled = loaded->compiled;
    if (library && loading->old_symbols.count && !add_moved_exports(loading, &library, &compiled))
        return NULL;
    size_t count = library ? library->exports.count : 0;
    bool *is_public = NEW_ARRAY(loading->arena, bool, count);
    for (size_t i = 0; i < count; i++)
        is_public[i] = is_in_abi(loaded->manifest, &library->exports.items[i]);
    Abi *abi = assemble_abi(loading->arena, &(AbiParts){.library = library,
                                                        .is_public = is_public,
                                                        .compiled = compiled,
                                                        .headers = loaded->headers,
                                                        .promised = loaded->promised,
                                                        .offers = loading->offers,
                                                        .once_declared = loading->once_declared,
                                                        .revealed = loading->revealed});
    return complete_cxx_entries(loading, abi, library, compiled) ? abi : NULL;
}

typedef struct Preparation {
    Loading *loading;
    Arena *names_arena; /* set in the one that demangles */
} Preparation;

static void prepare(void *task)
{
    const Preparation *preparation = task;
    Loaded *loaded = preparation->loading->loaded;
    if (preparation->names_arena)
        loaded->export_names = demangle_exports(preparation->names_arena, loaded->library);
    else
        parse_headers(preparation->loading);
}

/* An early worker waits until the exports have met their declarations, so they are demangled
 * while the headers are parsed. */
static void headers_task(void *task)
{
    Loading *loading = task;
    if (!loading->headers.count)
        return;
    Arena names_arena = {0};
    Preparation steps[] = {{loading, NULL}, {loading, &names_arena}};
    run_tasks(loading->jobs, prepare, steps, loading->early_worker ? 2 : 1, sizeof *steps);
    arena_adopt(loading->arena, &names_arena);
}

static void types_task(void *task)
{
    Loading *loading = task;
    Loaded *loaded = loading->loaded;
    Depth depth = loading->side->depth;
    if (loaded->library && depth > DEPTH_NAMES)
        loading->offers =
            find_offers(loading->arena, loaded->library, loaded->export_names, loaded->headers);
    bool has_declarations = loaded->promised.entries.count || loading->offers.found.entries.count;
    bool has_wishes =
        depth > DEPTH_DECLARED_TYPES || (depth == DEPTH_DECLARED_TYPES && has_declarations);
    if (loaded->library && has_wishes && !read_types(loading))
        return;
    if (depth == DEPTH_ABI && (loaded->library || loaded->headers))
        loaded->abi = merge_evidence(loading);
    else if (loaded->abi && loaded->abi->has_library && loading->old_symbols.count)
        add_moved_entries(loading);
}

/* The sides are read at once, when only the old headers can say what old clients saw. If the old
 * debug info shows them more, and the new side hides that, it is read again, as it would have been
 * beside the old side's snapshot. */
static void reveal_more(const Loading *old, Loading *new)
{
    if (!old->loaded->library || !old->loaded->abi || !new->loaded->library || !new->loaded->abi)
        return;
    const Map *visible = visible_records(new->arena, old->loaded);
    const Map *still_visible = visible_records(new->arena, new->loaded);
    const TypeGraph *graph = new->loaded->abi->types;
    for (TypeId id = 0; id < graph->nodes.count; id++) {
        const char *name = type_at(graph, id)->name;
        const Type *record = type_resolved(graph, id);
        /* A class that no unit defines has been looked for. */
        if (new->cxx_scope && !new->loaded->headers && !record->is_unread)
            continue;
        if (name && type_is_opaque(record) && map_has(visible, name) &&
            !map_has(still_visible, name) && !map_has(new->revealed, name)) {
            new->revealed = visible;
            types_task(new);
            return;
        }
    }
}

static bool take_steps(Loading *sides, size_t count)
{
    unsigned jobs = sides->loader->jobs;
    for (size_t i = 0; i < count; i++)
        if (!open_side(&sides[i]))
            return false;
    for (size_t i = 0; i < count; i++)
        if (sides[i].symbols_file && !read_symbols_side(&sides[i]))
            return false;
    bool are_two_libraries = count > 1 && sides[0].loaded->library && sides[1].loaded->library;
    for (size_t i = 0; i < count; i++) {
        sides[i].target = choose_target(&sides[i]);
        sides[i].jobs = are_two_libraries ? jobs / 2 : jobs;
        if (sides[i].headers.count)
            sides[i].include_dirs = own_include_dirs(&sides[i]);
        start_reading_types(&sides[i]);
    }
    bool are_two_header_sets = count > 1 && sides[0].headers.count && sides[1].headers.count;
    run_tasks(are_two_header_sets ? jobs : 1, headers_task, sides, count, sizeof *sides);
    settle_language(sides, count);
    if (has_failed(sides, count))
        return false;
    settle_scope(sides, count);
    settle_cxx_scope(sides, count);
    for (size_t i = 0; i < count; i++)
        drop_dependency_promises(&sides[i]);
    if (count > 1) {
        sides[1].revealed = visible_records(sides[1].arena, sides[0].loaded);
        sides[1].old_symbols = exported_symbols(sides[1].arena, sides[0].loaded);
        sides[1].once_declared = declared_symbols(sides[1].arena, sides[0].loaded);
    }
    run_tasks(are_two_libraries || are_two_header_sets ? jobs : 1, types_task, sides, count,
              sizeof *sides);
    if (count > 1 && !has_failed(sides, count))
        reveal_more(&sides[0], &sides[1]);
    if (has_failed(sides, count) || !require_substance(sides, count) ||
        (count > 1 && !set_aside_left_out(&sides[0], &sides[1])))
        return false;
    for (size_t i = 0; i < count; i++)
        report_passed_over(&sides[i]);
    return true;
}

static bool load_sides(Loader *loader, const Side *sides, Loaded *loaded, size_t count,
                       Error *error)
{
    if (!check_folders(loader, sides, count, error))
        return false;
    Loading loadings[MOST_SIDES];
    for (size_t i = 0; i < count; i++) {
        loaded[i] = (Loaded){.manifest = loader->manifest};
        loadings[i] = (Loading){.loader = loader,
                                .side = &sides[i],
                                .other = count > 1 ? &loadings[1 - i] : NULL,
                                .side_name = count > 1 ? "new " : "",
                                .loaded = &loaded[i],
                                .arena = loader->arena,
                                .tree = loader->disk,
                                .project = loader->project};
    }
    if (count > 1) {
        /* The old side may be read on another thread, so it shares no arena and no file. */
        Loading *old = &loadings[0];
        old->side_name = "old ";
        old->arena = NEW(loader->arena, Arena);
        old->tree = NEW(loader->arena, Tree);
        old->tree->arena = old->arena;
        vec_push(loader->arena, &loader->other_trees, old->tree);
    }
    bool is_loaded = take_steps(loadings, count);
    for (size_t i = 0; i < count; i++)
        worker_dismiss(loadings[i].early_worker);
    if (count > 1)
        arena_adopt(loader->arena, loadings[0].arena);
    for (size_t i = count; i--;)
        if (error_is_set(&loadings[i].error))
            *error = loadings[i].error;
    return is_loaded;
}

bool load(Loader *loader, const Side *side, Loaded *loaded, Error *error)
{
    return load_sides(loader, side, loaded, 1, error);
}

bool load_pair(Loader *loader, const Side sides[2], Loaded loaded[2], Error *error)
{
    return load_sides(loader, sides, loaded, MOST_SIDES, error);
}

bool loader_has_read(const Loader *loader, const char *path)
{
    const char *real = path_resolved(loader->arena, path);
    vec_each (tree, &loader->other_trees)
        if (map_has(&(*tree)->files, real))
            return true;
    return map_has(&loader->disk->files, real);
}
