#include "abicheck/plan/library_pair.h"

#include "abicheck/os/system.h"

#include <strings.h>

static Strings matching_files(Arena *arena, const char *folder, const char *pattern, bool links_too)
{
    Strings names;
    Strings paths = {0};
    Error ignored;
    list_folder(arena, folder, &names, &ignored);
    vec_each (name, &names) {
        const char *path = path_join(arena, folder, *name);
        bool matches = ends_with(pattern, ".dll") ? strcasecmp(pattern, *name) == 0
                                                  : matches_pattern(pattern, *name);
        /* A library's debug files may lie beside it. */
        bool is_debug_file =
            ends_with(*name, ".debug") || ends_with(*name, ".dwp") || ends_with(*name, ".dwo");
        if (matches && !is_debug_file && path_is_file(path) && (links_too || !path_is_link(path)))
            vec_push(arena, &paths, path);
    }
    return paths;
}

static Strings first_matches(Arena *arena, const Strings *folders, const char *pattern)
{
    Strings paths = {0};
    for (size_t i = 0; i < folders->count && !paths.count; i++)
        paths = matching_files(arena, folders->items[i], pattern, false);
    return paths;
}

static const char *only_match(Arena *arena, const Strings *folders, const char *pattern,
                              LibraryPair *pair)
{
    Strings paths = first_matches(arena, folders, pattern);
    if (paths.count == 1 || pair->fault)
        return paths.count ? paths.items[0] : NULL;
    pair->fault =
        paths.count
            ? arena_printf(arena, "more than one %s, so it is unclear which to check: %s", pattern,
                           strings_join(arena, &paths, ", "))
            : arena_printf(arena, "no %s found under %s", pattern,
                           folders->count ? strings_join(arena, folders, ", ") : "any lib folder");
    return NULL;
}

LibraryPair find_library_pair(Arena *arena, const Manifest *manifest, const Strings *folders)
{
    const char *wrapper =
        arena_printf(arena, "%s.so.*", library_stem(arena, manifest->library.names[FORMAT_ELF]));
    const char *private_library =
        arena_printf(arena, "%s.so.*", manifest->wrapper.private_libraries[FORMAT_ELF]);
    LibraryPair pair = {
        .are_dlls = manifest->library.names[FORMAT_PE] &&
                    manifest->wrapper.private_libraries[FORMAT_PE] &&
                    !first_matches(arena, folders, wrapper).count &&
                    first_matches(arena, folders, manifest->library.names[FORMAT_PE]).count};
    if (pair.are_dlls) {
        wrapper = manifest->library.names[FORMAT_PE];
        private_library =
            arena_printf(arena, "%s.dll", manifest->wrapper.private_libraries[FORMAT_PE]);
    }
    pair.wrapper = only_match(arena, folders, wrapper, &pair);
    pair.private_library = only_match(arena, folders, private_library, &pair);
    if (!pair.fault &&
        !same_string(path_parent(arena, pair.wrapper), path_parent(arena, pair.private_library)))
        pair.fault = arena_printf(
            arena, "%s and %s are in different folders, so they may not be of one build",
            pair.wrapper, pair.private_library);
    if (pair.fault)
        return (LibraryPair){.fault = pair.fault};
    if (manifest->wrapper.plugins && !pair.are_dlls)
        pair.plugins = matching_files(arena, path_parent(arena, pair.wrapper),
                                      manifest->wrapper.plugins, true);
    return pair;
}

const char *program_folder(Arena *arena)
{
    return path_parent(arena, program_path(arena));
}

Strings default_library_folders(Arena *arena)
{
    Strings folders = {0};
    const char *above = program_folder(arena);
    for (int level = 0; level < 2; level++) {
        above = path_parent(arena, above);
        Strings names;
        Error ignored;
        list_folder(arena, above, &names, &ignored);
        vec_each (name, &names)
            if ((starts_with(*name, "lib") || same_string(*name, "bin")) &&
                path_is_folder(path_join(arena, above, *name)))
                vec_push(arena, &folders, path_join(arena, above, *name));
    }
    return folders;
}
