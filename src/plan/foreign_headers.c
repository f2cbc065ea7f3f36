/* Which headers are not the library's, or not for its clients.
 *
 * Two libraries may install their headers in one folder, so a header's place does not say whose it
 * is. One that the user did not name, and of which the library exports nothing, is a dependency's
 * if
 *
 *   - a needed library, other than the compiler's own, exports something of it; or
 *   - a needed library is not on this machine, and the library imports something of the header that
 *     the others do not explain; or
 *   - it lies beside such a header, in a folder of which the library exports nothing. */
#include "abicheck/base/words.h"
#include "abicheck/plan/side.h"
#include "abicheck/platform/loader_search.h"
#include "abicheck/read/library/library.h"

#include <string.h>

/* The symbols that show a header to be a needed library's. */
static Map symbols_of_dependencies(const SidePlan *plan)
{
    Arena *arena = plan->arena;
    LibrarySearch search = {.arena = arena, .open = library_open_shared, .sysroot = plan->sysroot};
    vec_push(arena, &search.first_dirs, path_parent(arena, plan->library->file->path));
    Dependencies dependencies = find_dependencies(&search, plan->library);
    Map symbols = {0};
    Map of_runtime = {0};
    bool lacks_library = false;
    for (size_t i = 1; i < dependencies.count; i++) {
        const Library *needed = dependencies.items[i].library;
        lacks_library |= !needed;
        if (needed)
            vec_each (symbol, &needed->exports)
                map_add(arena, is_runtime_library(needed->soname) ? &of_runtime : &symbols,
                        symbol->name, NULL);
    }
    vec_each (import, &plan->library->linkage.imports)
        if (lacks_library && !map_has(&of_runtime, import->name))
            map_add(arena, &symbols, import->name, NULL);
    return symbols;
}

static const char *header_of(const MapEntry *promise)
{
    return ((const Declaration *)promise->value)->where.file->path;
}

/* The headers that are named or have an export, and their folders. */
static Map own_places(const SidePlan *plan, const Map *promised)
{
    Arena *arena = plan->arena;
    Map places = {0};
    vec_each (symbol, &plan->library->exports) {
        const Declaration *declaration = map_get(promised, symbol->name);
        if (declaration)
            map_add(arena, &places, declaration->where.file->path, NULL);
    }
    vec_each (file, &plan->headers.named)
        map_add(arena, &places, (*file)->path, NULL);
    for (size_t i = places.entries.count; i--;)
        map_add(arena, &places, path_parent(arena, places.entries.items[i].key), NULL);
    return places;
}

static Map foreign_headers(const SidePlan *plan, const Map *promised)
{
    Arena *arena = plan->arena;
    Map own = own_places(plan, promised);
    Map doubtful = {0};
    map_each (promise, promised)
        if (!map_has(&own, header_of(promise)))
            map_add(arena, &doubtful, header_of(promise), NULL);
    Map symbols = doubtful.entries.count ? symbols_of_dependencies(plan) : (Map){0};
    Map headers = {0};
    Map folders = {0};
    map_each (promise, promised)
        if (map_has(&doubtful, header_of(promise)) && map_has(&symbols, promise->key) &&
            map_add(arena, &headers, header_of(promise), NULL))
            map_add(arena, &folders, path_parent(arena, header_of(promise)), NULL);
    map_each (header, &doubtful) {
        const char *folder = path_parent(arena, header->key);
        if (map_has(&folders, folder) && !map_has(&own, folder))
            map_add(arena, &headers, header->key, NULL);
    }
    return headers;
}

ForeignHeaders drop_foreign_promises(const SidePlan *plan, Map *promised)
{
    Map headers = plan->library ? foreign_headers(plan, promised) : (Map){0};
    ForeignHeaders foreign = {.paths = map_sorted_keys(plan->arena, &headers)};
    if (!foreign.paths.count)
        return foreign;
    Map own = {0};
    map_each (promise, promised)
        if (map_has(&headers, header_of(promise)))
            vec_push(plan->arena, &foreign.names, promise->key);
        else
            map_put(plan->arena, &own, promise->key, promise->value);
    *promised = own;
    return foreign;
}

/* The last `count` parts of a path. Those above say where the project is, not what the file is. */
static const char *path_tail(const char *path, unsigned count)
{
    for (size_t at = strlen(path); at; at--)
        if (path[at - 1] == '/' && --count == 0)
            return path + at;
    return path;
}

/* box_internal.h, private/state.h, box_p.h */
static bool is_internal_path(const char *path)
{
    Words words = words_of(path_tail(path, 2));
    return any_is(&words, " internal internals private priv impl detail ") ||
           ends_with(path, "_p.h") || ends_with(path, "_int.h");
}

/* include/box.h, include/box/shape.h */
static bool is_installed_path(const char *path)
{
    const char *tail = path_tail(path, 4);
    return starts_with(tail, "include/") || strstr(tail, "/include/");
}

static bool is_kept_back(const char *path)
{
    return is_internal_path(path) || !is_installed_path(path);
}

/* Where the public headers are kept apart for installing, any other header is internal. */
PathTest internal_header_test(const SidePlan *plan, const Map *promised)
{
    bool are_apart = plan->headers.folders.count > 0;
    map_each (promise, promised)
        are_apart = are_apart || is_installed_path(header_of(promise));
    return are_apart ? is_kept_back : is_internal_path;
}
