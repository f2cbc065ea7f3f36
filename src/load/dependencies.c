/* Takes the headers of needed libraries out of a library's promises.
 *
 * Two libraries may install their headers in one folder, so a header's place does not say whose it
 * is. One that the user did not name, and of which the library exports nothing, is a dependency's
 * if
 *
 *   - the needed libraries export most of it; or
 *   - a needed library is not on this machine, and the library imports something of the header that
 *     the others do not explain; or
 *   - it lies beside such a header, in a folder of which the library exports nothing. */
#include "side.h"

#include "abicheck/platform/loader_search.h"
#include "abicheck/read/library/library.h"

/* Counts the promises of a header, or of a folder. */
typedef struct Owner {
    size_t declared, exported, provided, imported;
    bool holds_dependency;
} Owner;

typedef struct Needs {
    Map provided; /* by the needed libraries that were found */
    Map imported;
    bool lacks_library;
} Needs;

static Owner *owner_at(Arena *arena, Map *owners, const char *path)
{
    return MAP_SLOT(arena, owners, path, Owner);
}

static Needs needs_of(const Loading *loading)
{
    const Library *library = loading->loaded->library;
    Needs needs = {0};
    vec_each (import, &library->linkage.imports)
        map_add(loading->arena, &needs.imported, import->name, NULL);
    LibrarySearch search = {
        .arena = loading->arena, .open = library_open, .sysroot = sysroot_of(loading)};
    vec_push(search.arena, &search.first_dirs, path_parent(search.arena, library->file->path));
    Dependencies dependencies = find_dependencies(&search, library);
    for (size_t i = 1; i < dependencies.count; i++) {
        const Library *needed = dependencies.items[i].library;
        needs.lacks_library |= !needed;
        if (needed)
            vec_each (symbol, &needed->exports)
                map_add(loading->arena, &needs.provided, symbol->name, NULL);
    }
    return needs;
}

static const char *header_of(const MapEntry *promise)
{
    return ((const Declaration *)promise->value)->where.file->path;
}

/* Returns the headers that are not named, and of which nothing is exported. */
static Strings count_exports(const Loading *loading, Map *owners)
{
    Arena *arena = loading->arena;
    Map exports = {0};
    vec_each (symbol, &loading->loaded->library->exports)
        map_add(arena, &exports, symbol->name, NULL);
    map_each (promise, &loading->loaded->promised) {
        Owner *owner = owner_at(arena, owners, header_of(promise));
        owner->declared++;
        owner->exported += map_has(&exports, promise->key);
    }
    vec_each (file, &loading->named)
        owner_at(arena, owners, (*file)->path)->exported++;
    Strings headers = map_sorted_keys(arena, owners);
    Strings unexported = {0};
    vec_each (path, &headers) {
        size_t exported = owner_at(arena, owners, *path)->exported;
        owner_at(arena, owners, path_parent(arena, *path))->exported += exported;
        if (!exported)
            vec_push(arena, &unexported, *path);
    }
    return unexported;
}

static Map dependency_headers(const Loading *loading)
{
    Arena *arena = loading->arena;
    Map owners = {0};
    Map headers = {0};
    Strings unexported = count_exports(loading, &owners);
    if (!unexported.count)
        return headers;
    Needs needs = needs_of(loading);
    map_each (promise, &loading->loaded->promised) {
        Owner *owner = owner_at(arena, &owners, header_of(promise));
        if (map_has(&needs.provided, promise->key))
            owner->provided++;
        else if (needs.lacks_library && map_has(&needs.imported, promise->key))
            owner->imported++;
    }
    vec_each (path, &unexported) {
        const Owner *owner = owner_at(arena, &owners, *path);
        if (!owner->imported && 2 * owner->provided <= owner->declared)
            continue;
        map_add(arena, &headers, *path, NULL);
        owner_at(arena, &owners, path_parent(arena, *path))->holds_dependency = true;
    }
    vec_each (path, &unexported) {
        const Owner *folder = owner_at(arena, &owners, path_parent(arena, *path));
        if (folder->holds_dependency && !folder->exported)
            map_add(arena, &headers, *path, NULL);
    }
    return headers;
}

void drop_dependency_promises(Loading *loading)
{
    Loaded *loaded = loading->loaded;
    if (!loaded->library || !loaded->promised.entries.count)
        return;
    Map headers = dependency_headers(loading);
    if (!headers.entries.count)
        return;
    Map own = {0};
    map_each (promise, &loaded->promised)
        if (map_has(&headers, header_of(promise)))
            vec_push(loading->arena, &loaded->of_dependencies, promise->key);
        else
            map_put(loading->arena, &own, promise->key, promise->value);
    loaded->promised = own;
    loading->dependency_headers = map_sorted_keys(loading->arena, &headers);
}
