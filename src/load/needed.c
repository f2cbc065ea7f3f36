#include "abicheck/load/needed.h"

#include "abicheck/base/text.h"
#include "abicheck/os/path.h"
#include "abicheck/read/library/library.h"

#include <elf.h>

static const char *in_sysroot(const LibrarySearch *search, const char *path)
{
    if (!search->sysroot || !path_is_absolute(path))
        return path;
    return arena_printf(search->arena, "%s%s", search->sysroot, path);
}

/* A program's $ORIGIN is where its file really is, and a library's is where it was found. */
static const char *expanded(const LibrarySearch *search, const Library *owner, const char *path)
{
    static const char *const spellings[] = {"$ORIGIN", "${ORIGIN}"};
    Arena *arena = search->arena;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (!starts_with(path, spellings[i]))
            continue;
        const char *file = owner->is_program ? path_resolved(arena, owner->file->path)
                                             : path_absolute(arena, owner->file->path);
        return arena_printf(arena, "%s%s", path_parent(arena, file), path + strlen(spellings[i]));
    }
    return in_sysroot(search, path);
}

static void add_run_path(const LibrarySearch *search, const Library *owner, const char *run_path,
                         Strings *folders)
{
    Strings parts = split_string(search->arena, run_path ? run_path : "", ":");
    vec_each (part, &parts)
        vec_push(search->arena, folders, expanded(search, owner, *part));
}

/* An RPATH also serves what its owner needs indirectly. A RUNPATH does not, and turns RPATH off. */
static void add_rpaths(const LibrarySearch *search, const Dependencies *found, size_t needer,
                       Strings *folders)
{
    if (found->items[needer].library->linkage.runpath)
        return;
    for (size_t at = needer;; at = found->items[at].needed_by) {
        const Library *owner = found->items[at].library;
        if (!owner->linkage.runpath)
            add_run_path(search, owner, owner->linkage.rpath, folders);
        if (!at)
            return;
    }
}

static void add_system_folders(const LibrarySearch *search, const Target *target, Strings *folders)
{
    static const char *const prefixes[] = {"/usr/local", "", "/usr"};
    Arena *arena = search->arena;
    /* The one processor whose folder is not named by its triple. */
    const char *triple = target->elf_machine == EM_386 ? "i386-linux-gnu" : target->triple;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        const char *lib = in_sysroot(search, arena_printf(arena, "%s/lib", prefixes[i]));
        vec_push(arena, folders, path_join(arena, lib, triple));
        vec_push(arena, folders, arena_printf(arena, "%s%d", lib, target->pointer_size * 8));
        vec_push(arena, folders, lib);
    }
}

static Strings folders_for(const LibrarySearch *search, const Dependencies *found, size_t needer)
{
    const Library *library = found->items[needer].library;
    Strings folders = {0};
    if (!search->first_dirs_beat_rpath)
        add_rpaths(search, found, needer, &folders);
    vec_each (folder, &search->first_dirs)
        vec_push(search->arena, &folders, *folder);
    if (search->first_dirs_beat_rpath)
        add_rpaths(search, found, needer, &folders);
    add_run_path(search, library, library->linkage.runpath, &folders);
    add_system_folders(search, library->target, &folders);
    return folders;
}

/* The loader passes over a library for another processor. */
static const Library *open_fitting(LibrarySearch *search, const char *path, const Target *target)
{
    if (!map_has(&search->opened, path)) {
        Error ignored = {0};
        map_add(search->arena, &search->opened, path,
                path_is_file(path) ? library_open(search->arena, path, &ignored) : NULL);
    }
    const Library *library = map_get(&search->opened, path);
    return library && library->target == target ? library : NULL;
}

static const Library *find_needed(LibrarySearch *search, const Library *needer,
                                  const Strings *folders, const char *name)
{
    if (strchr(name, '/'))
        return open_fitting(search, expanded(search, needer, name), needer->target);
    vec_each (folder, folders) {
        const Library *library =
            open_fitting(search, path_join(search->arena, *folder, name), needer->target);
        if (library)
            return library;
    }
    return NULL;
}

Dependencies find_dependencies(LibrarySearch *search, const Library *root)
{
    Arena *arena = search->arena;
    Dependencies found = {0};
    Map names = {0}; /* a library that is loaded answers to its SONAME too */
    vec_push(arena, &found, (Dependency){.name = root->file->path, .library = root});
    map_add(arena, &names, root->soname, NULL);
    for (size_t at = 0; at < found.count; at++) {
        const Library *needer = found.items[at].library;
        if (!needer)
            continue;
        Strings folders = folders_for(search, &found, at);
        vec_each (name, &needer->linkage.needed) {
            if (!map_add(arena, &names, *name, NULL))
                continue;
            const Library *library = find_needed(search, needer, &folders, *name);
            vec_push(arena, &found, (Dependency){*name, library, at});
            if (library)
                map_add(arena, &names, library->soname, NULL);
        }
    }
    return found;
}
