#include "system_folders.h"

#include "abicheck/base/lines.h"
#include "abicheck/os/path.h"

#include <string.h>

typedef struct Configuration {
    const LibrarySearch *search;
    Strings folders;
    Map seen_files;
} Configuration;

const char *in_sysroot(const LibrarySearch *search, const char *path)
{
    if (!search->sysroot || !path_is_absolute(path))
        return path;
    return arena_printf(search->arena, "%s%s", search->sysroot, path);
}

const char *real_path_in_sysroot(const LibrarySearch *search, const char *path)
{
    Arena *arena = search->arena;
    if (!search->sysroot)
        return path_resolved(arena, path);
    const char *root = path_absolute(arena, search->sysroot);
    const char *absolute = path_absolute(arena, path);
    if (!path_below(root, absolute))
        return path_resolved(arena, path);
    const char *real = path_resolved_below(arena, root, absolute);
    return real ? real : absolute;
}

static Strings library_folder_names(Arena *arena, const Target *target)
{

    Strings names = {0};
    vec_push(arena, &names, arena_printf(arena, "lib/%s", multiarch_name(target)));
    vec_push(arena, &names, arena_printf(arena, "lib%d", target->processor->pointer_size * 8));
    vec_push(arena, &names, "lib");
    return names;
}

Strings values_of_lib_token(const LibrarySearch *search, const Target *target)
{
    static const char *const prefixes[] = {"/usr", "/"};
    Arena *arena = search->arena;
    Strings names = library_folder_names(arena, target);
    vec_each (name, &names) {
        for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
            const char *folder = in_sysroot(search, path_join(arena, prefixes[i], *name));
            if (!path_is_link(folder) &&
                path_is_file(real_path_in_sysroot(search, path_join(arena, folder, "libc.so.6"))))
                return (Strings){name, 1, 1};
        }
    }
    return names;
}

/* The names of the levels rise with the processor: x86-64-v2, x86-64-v3. The newest is assumed. */
const Strings *folder_variants(LibrarySearch *search, const char *folder)
{
    Arena *arena = search->arena;
    Strings *variants = MAP_SLOT(arena, &search->variants, folder, Strings);
    if (variants->count)
        return variants;
    const char *parent = path_join(arena, folder, "glibc-hwcaps");
    Strings levels = {0};
    list_folder(arena, parent, &levels, &(Error){0});
    while (levels.count) {
        const char *level = levels.items[--levels.count];
        if (matches_pattern("x86-64-v[2-4]", level) || matches_pattern("power[0-9]*", level) ||
            matches_pattern("z[0-9][0-9]", level))
            vec_push(arena, variants, path_join(arena, parent, level));
    }
    vec_push(arena, variants, folder);
    return variants;
}

/* For PREFIX/lib/ld-musl-CPU.so.1 that is PREFIX/etc/ld-musl-CPU.path. */
Strings musl_folders(const LibrarySearch *search, const char *loader)
{
    Arena *arena = search->arena;
    const char *name = path_name(loader);
    const char *path =
        path_join(arena, path_parent(arena, path_parent(arena, loader)),
                  arena_printf(arena, "etc/%.*s.path", (int)strcspn(name, "."), name));
    const SourceFile *file = source_file_read(
        arena, real_path_in_sysroot(search, in_sysroot(search, path)), &(Error){0});
    Strings folders =
        split_string(arena, file ? file->text : "/lib:/usr/local/lib:/usr/lib", ":\n");
    vec_each (folder, &folders)
        *folder = in_sysroot(search, *folder);
    return folders;
}

static void read_file(Configuration *configuration, const char *path, int depth);

static void read_included(Configuration *configuration, const char *includer, const char *pattern,
                          int depth)
{
    const LibrarySearch *search = configuration->search;
    Arena *arena = search->arena;
    pattern = path_join(arena, path_parent(arena, includer), pattern);
    const char *folder = path_parent(arena, pattern);
    Strings names = {0};
    Error ignored;
    list_folder(arena, real_path_in_sysroot(search, in_sysroot(search, folder)), &names, &ignored);
    vec_each (name, &names)
        if (matches_pattern(path_name(pattern), *name))
            read_file(configuration, path_join(arena, folder, *name), depth + 1);
}

/* As for ldconfig, a file that cannot be read adds nothing. */
static void read_file(Configuration *configuration, const char *path, int depth)
{
    enum { DEEPEST_INCLUDE = 16 };
    const LibrarySearch *search = configuration->search;
    Arena *arena = search->arena;
    const char *real = real_path_in_sysroot(search, in_sysroot(search, path));
    if (depth > DEEPEST_INCLUDE || !map_add(arena, &configuration->seen_files, real, NULL))
        return;
    Error ignored;
    Lines lines = {.file = source_file_read(arena, real, &ignored)};
    for (char *line; lines.file && (line = next_content_line(arena, &lines));) {
        line[strcspn(line, "#")] = '\0';
        Strings words = split_string(arena, line, " \t");
        if (path_is_absolute(line))
            vec_push(arena, &configuration->folders,
                     in_sysroot(search, strings_join(arena, &words, " ")));
        for (size_t i = 1; i < words.count && same_string(words.items[0], "include"); i++)
            read_included(configuration, path, words.items[i], depth);
    }
}

Strings system_folders(LibrarySearch *search, const Target *target)
{
    Arena *arena = search->arena;
    if (!search->configured_dirs) {
        Configuration *configuration = NEW(arena, Configuration);
        configuration->search = search;
        read_file(configuration, "/etc/ld.so.conf", 0);
        search->configured_dirs = &configuration->folders;
    }
    Strings folders = {0};
    vec_append(arena, &folders, search->configured_dirs);
    Strings names = library_folder_names(arena, target);
    vec_each (name, &names) {
        vec_push(arena, &folders, in_sysroot(search, path_join(arena, "/", *name)));
        vec_push(arena, &folders, in_sysroot(search, path_join(arena, "/usr", *name)));
    }
    return folders;
}
