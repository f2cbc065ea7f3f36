/* Where debug info lives when it is not in the library: the places that GDB documents, and a dSYM.
 */
#include "debug_object.h"

#include "abicheck/os/path.h"

#include <libdeflate.h>

static const char system_folder[] = "/usr/lib/debug";

DebugSearch debug_search_for(Arena *arena, const DebugPlace *place)
{
    DebugSearch search = {.arena = arena,
                          .library_path = path_resolved(arena, place->library_path),
                          .target = place->target};
    vec_each (folder, &place->debug_dirs) {
        vec_push(arena, &search.folders, *folder);
        vec_push(arena, &search.folders, path_join(arena, *folder, system_folder + 1));
    }
    /* A library unpacked from a package has its debug files under the same root. */
    const char *usr = strstr(search.library_path, "/usr/lib");
    if (usr && usr != search.library_path)
        vec_push(arena, &search.folders,
                 arena_printf(arena, "%.*s%s", (int)(usr - search.library_path),
                              search.library_path, system_folder));
    vec_push(arena, &search.folders, system_folder);
    return search;
}

static void add_under_folders(const DebugSearch *search, Strings *paths, const char *relative)
{
    vec_each (folder, &search->folders)
        vec_push(search->arena, paths,
                 path_join(search->arena, *folder, relative + strspn(relative, "/")));
}

static void add_by_build_id(const DebugSearch *search, Strings *paths, Bytes id)
{
    Text name = {.arena = search->arena};
    for (size_t i = 0; i < id.size; i++)
        text_printf(&name, "%s%02x%s", i ? "" : ".build-id/", id.data[i], i ? "" : "/");
    text_add(&name, ".debug");
    if (id.size)
        add_under_folders(search, paths, name.data);
}

static bool same_id(Bytes a, Bytes b)
{
    return a.size && a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

/* A stale debug file would describe other code, so each candidate has to prove itself. */
static bool belongs(const DebugObject *candidate, const DebugObject *owner, bool is_alternate)
{
    if (is_alternate)
        return !owner->alternate_id.size || same_id(candidate->build_id, owner->alternate_id);
    if (!candidate->sections[DEBUG_INFO].name)
        return false;
    if (owner->build_id.size && candidate->build_id.size)
        return same_id(candidate->build_id, owner->build_id);
    return owner->link_name && libdeflate_crc32(0, candidate->image.bytes, candidate->image.size) ==
                                   owner->link_checksum;
}

static DebugObject *first_that_belongs(const DebugSearch *search, const Strings *paths,
                                       const DebugObject *owner, bool is_alternate, Error *error)
{
    vec_each (path, paths) {
        if (!path_is_file(*path))
            continue;
        DebugObject *candidate =
            debug_object_open(search->arena, *path, search->target, false, error);
        if (!candidate || belongs(candidate, owner, is_alternate))
            return candidate;
        debug_object_close(candidate);
    }
    return NULL;
}

static void add_bundle(Arena *arena, Strings *paths, const char *bundle)
{
    const char *folder = path_join(arena, bundle, "Contents/Resources/DWARF");
    Strings names;
    list_folder(arena, folder, &names, &(Error){0});
    vec_each (name, &names)
        if (**name != '.')
            vec_push(arena, paths, path_join(arena, folder, *name));
}

/* A dSYM is named after the library, after a link to it, or after its framework. */
static Strings dsym_paths(const DebugSearch *search)
{
    Arena *arena = search->arena;
    const char *name = path_name(search->library_path);
    const char *framework = strstr(search->library_path, ".framework/");
    const char *pattern = arena_printf(arena, "%.*s.", (int)strcspn(name, "."), name);
    Strings folders = {0};
    Strings paths = {0};
    vec_push(arena, &folders, path_parent(arena, search->library_path));
    if (framework)
        vec_push(arena, &folders,
                 path_parent(arena, arena_substring(arena, search->library_path,
                                                    (size_t)(framework - search->library_path))));
    vec_append(arena, &folders, &search->folders);
    vec_each (folder, &folders) {
        Strings names;
        add_bundle(arena, &paths, *folder);
        list_folder(arena, *folder, &names, &(Error){0});
        vec_each (bundle, &names)
            if (starts_with(*bundle, pattern) && ends_with(*bundle, ".dSYM"))
                add_bundle(arena, &paths, path_join(arena, *folder, *bundle));
    }
    return paths;
}

static Strings separate_debug_paths(const DebugSearch *search, const DebugObject *library)
{
    if (library->is_macho)
        return dsym_paths(search);
    Arena *arena = search->arena;
    Strings paths = {0};
    add_by_build_id(search, &paths, library->build_id);
    const char *name = library->link_name
                           ? library->link_name
                           : arena_printf(arena, "%s.debug", path_name(search->library_path));
    const char *folder = path_parent(arena, search->library_path);
    vec_push(arena, &paths, path_join(arena, folder, name));
    vec_push(arena, &paths, path_join(arena, path_join(arena, folder, ".debug"), name));
    add_under_folders(search, &paths, path_join(arena, folder, name));
    add_under_folders(search, &paths, name);
    if (strstr(folder, "/usr/lib"))
        add_under_folders(search, &paths, path_join(arena, strstr(folder, "/usr/lib"), name));
    return paths;
}

DebugObject *find_separate_debug(const DebugSearch *search, const DebugObject *library,
                                 Error *error)
{
    Strings paths = separate_debug_paths(search, library);
    return first_that_belongs(search, &paths, library, false, error);
}

static bool has_separate_candidate(const DebugSearch *search, const DebugObject *library)
{
    Strings paths = separate_debug_paths(search, library);
    vec_each (path, &paths)
        if (path_is_file(*path))
            return true;
    return false;
}

bool may_have_debug_info(Arena *arena, const DebugPlace *place, const char **missing_file)
{
    Arena scratch = {0};
    DebugSearch search = debug_search_for(&scratch, place);
    /* What is wrong with the file is for the worker to say. */
    Error ignored;
    DebugObject *library =
        debug_object_outline(&scratch, place->library_path, place->target, &ignored);
    bool may_have =
        !library || library->sections[DEBUG_INFO].name || has_separate_candidate(&search, library);
    if (!may_have)
        *missing_file = arena_string(arena, library->link_name);
    debug_object_close(library);
    arena_release(&scratch);
    return may_have;
}

DebugObject *find_alternate_debug(const DebugSearch *search, const DebugObject *debug, Error *error)
{
    Arena *arena = search->arena;
    const char *name = debug->alternate_name;
    const char *folder = path_parent(arena, path_resolved(arena, debug->image.path));
    Strings paths = {0};
    if (starts_with(name, system_folder))
        add_under_folders(search, &paths, name + strlen(system_folder));
    add_under_folders(search, &paths, name);
    vec_push(arena, &paths, path_join(arena, folder, name));
    vec_push(arena, &paths, path_join(arena, folder, path_name(name)));
    add_under_folders(search, &paths, path_name(name));
    add_by_build_id(search, &paths, debug->alternate_id);
    return first_that_belongs(search, &paths, debug, true, error);
}

Strings split_debug_paths(const DebugSearch *search, const char *compiled_in, const char *name)
{
    Arena *arena = search->arena;
    const char *folder = path_parent(arena, search->library_path);
    Strings paths = {0};
    vec_push(arena, &paths, path_join(arena, compiled_in ? compiled_in : ".", name));
    vec_push(arena, &paths, path_join(arena, folder, name));
    vec_push(arena, &paths, path_join(arena, folder, path_name(name)));
    add_under_folders(search, &paths, name);
    add_under_folders(search, &paths, path_name(name));
    return paths;
}

Strings debug_package_paths(const DebugSearch *search)
{
    Strings paths = {0};
    vec_push(search->arena, &paths, arena_printf(search->arena, "%s.dwp", search->library_path));
    add_under_folders(search, &paths, path_name(paths.items[0]));
    return paths;
}
