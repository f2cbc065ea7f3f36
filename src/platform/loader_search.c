#include "abicheck/platform/loader_search.h"

#include "system_folders.h"

#include "abicheck/os/path.h"
#include "abicheck/platform/binding.h"

#include <string.h>

/* `$NAME` and `${NAME}` become `value`. */
static const char *with_token(Arena *arena, const char *path, const char *name, const char *value)
{
    Text text = {.arena = arena};
    size_t length = strlen(name);
    for (const char *at = path; *at;) {
        bool is_braced = at[0] == '$' && at[1] == '{';
        const char *word = at + 1 + is_braced;
        if (*at == '$' && starts_with(word, name) &&
            (is_braced ? word[length] == '}' : !is_word_char(word[length]))) {
            text_add(&text, value);
            at = word + length + is_braced;
        } else {
            text_add_char(&text, *at++);
        }
    }
    return text_string(&text);
}

/* A program's $ORIGIN is where its file really is, and a library's is where it was found. */
static void add_expanded(const LibrarySearch *search, const Dependency *owner, const char *path,
                         Strings *paths)
{
    Arena *arena = search->arena;
    const Library *library = owner->library;
    path = in_sysroot(search, path);
    if (strstr(path, "ORIGIN")) {
        const char *file = library->is_program ? real_path_in_sysroot(search, owner->path)
                                               : path_absolute(arena, owner->path);
        path = with_token(arena, path, "ORIGIN", path_parent(arena, file));
    }
    if (same_string(with_token(arena, path, "LIB", ""), path)) {
        vec_push(arena, paths, path);
        return;
    }
    Strings names = library_folder_names(arena, library->target);
    vec_each (name, &names)
        vec_push(arena, paths, with_token(arena, path, "LIB", *name));
}

static void add_run_path(const LibrarySearch *search, const Dependency *owner, const char *run_path,
                         Strings *folders)
{
    Strings parts = split_string(search->arena, run_path ? run_path : "", ":");
    vec_each (part, &parts)
        add_expanded(search, owner, *part, folders);
}

/* An RPATH also serves what its owner needs indirectly. A RUNPATH does not, and turns RPATH off. */
static void add_rpaths(const LibrarySearch *search, const Dependencies *found, size_t needer,
                       Strings *folders)
{
    if (found->items[needer].library->linkage.runpath)
        return;
    for (size_t at = needer;; at = found->items[at].needed_by) {
        const Dependency *owner = &found->items[at];
        if (!owner->library->linkage.runpath)
            add_run_path(search, owner, owner->library->linkage.rpath, folders);
        if (!at)
            return;
    }
}

static Strings own_folders(const LibrarySearch *search, const Dependencies *found, size_t needer)
{
    const Dependency *owner = &found->items[needer];
    Strings folders = {0};
    if (!search->first_dirs_beat_rpath)
        add_rpaths(search, found, needer, &folders);
    vec_append(search->arena, &folders, &search->first_dirs);
    if (search->first_dirs_beat_rpath)
        add_rpaths(search, found, needer, &folders);
    add_run_path(search, owner, owner->library->linkage.runpath, &folders);
    return folders;
}

static const Dependency *open_once(LibrarySearch *search, const char *path)
{
    Arena *arena = search->arena;
    Dependency *file = map_get(&search->opened, path);
    if (file)
        return file;
    file = NEW(arena, Dependency);
    map_put(arena, &search->opened, path, file);
    const char *real = search->sysroot ? real_path_in_sysroot(search, path) : path;
    if (!path_is_file(real))
        return file;
    Error error = {0};
    file->path = path;
    file->library = search->open(arena, real, &error);
    if (file->library && (file->library->is_program || !format_of(file->library)->searches_needed))
        error_set(&error, "%s: is %s, not a shared object", real,
                  file->library->is_program ? "a program" : format_of(file->library)->noun);
    if (error_is_set(&error))
        *file = (Dependency){.path = path, .fault = arena_string(arena, error.message)};
    return file;
}

/* The loader passes over a library for another processor, and gives up at a broken one. */
static Dependency first_fitting(LibrarySearch *search, const Strings *paths, const Target *target)
{
    vec_each (path, paths) {
        const Dependency *file = open_once(search, *path);
        if (file->fault || (file->library && file->library->target == target))
            return *file;
    }
    return (Dependency){0};
}

static Dependency find_in(LibrarySearch *search, const Strings *folders, const char *name,
                          const Target *target)
{
    Strings paths = {0};
    vec_each (folder, folders)
        vec_push(search->arena, &paths, path_join(search->arena, *folder, name));
    return first_fitting(search, &paths, target);
}

static Dependency find_in_system(LibrarySearch *search, const char *name, const Target *target)
{
    Arena *arena = search->arena;
    const char *key = path_join(arena, target->name, name);
    Dependency *file = map_get(&search->in_system, key);
    if (!file) {
        Strings folders = system_folders(search, target);
        file = NEW(arena, Dependency);
        *file = find_in(search, &folders, name, target);
        map_put(arena, &search->in_system, key, file);
    }
    return *file;
}

static Dependency find_needed(LibrarySearch *search, const Dependency *needer,
                              const Strings *folders, const char *name)
{
    const Library *library = needer->library;
    if (strchr(name, '/')) {
        Strings paths = {0};
        add_expanded(search, needer, name, &paths);
        return first_fitting(search, &paths, library->target);
    }
    Dependency file = find_in(search, folders, name, library->target);
    return file.path || library->linkage.shuns_system_folders
               ? file
               : find_in_system(search, name, library->target);
}

Dependency find_interpreter(LibrarySearch *search, const Library *program)
{
    const char *name = program->linkage.interpreter;
    if (!name)
        return (Dependency){0};
    Strings paths = {0};
    vec_push(search->arena, &paths, in_sysroot(search, name));
    Dependency file = first_fitting(search, &paths, program->target);
    file.name = name;
    return file;
}

Dependencies find_dependencies(LibrarySearch *search, const Library *root)
{
    Arena *arena = search->arena;
    Dependencies found = {0};
    Map names = {0}; /* a library that is loaded answers to its SONAME too */
    const char *path = root->file->path;
    vec_push(arena, &found, (Dependency){.name = path, .path = path, .library = root});
    map_add(arena, &names, root->soname, NULL);
    Dependency interpreter = find_interpreter(search, root);
    for (size_t at = 0; at < found.count; at++) {
        const Library *needer = found.items[at].library;
        if (!needer)
            continue;
        Strings folders = own_folders(search, &found, at);
        vec_each (name, &needer->linkage.needed) {
            if (!map_add(arena, &names, *name, NULL))
                continue;
            Dependency file = interpreter.library && same_string(interpreter.library->soname, *name)
                                  ? interpreter
                                  : find_needed(search, &found.items[at], &folders, *name);
            file.name = *name;
            file.needed_by = at;
            vec_push(arena, &found, file);
            if (file.library)
                map_add(arena, &names, file.library->soname, NULL);
        }
    }
    return found;
}

Map unbound_imports(Arena *arena, const Dependencies *objects)
{
    Map wanted = {0};
    Map unbound = {0};
    vec_each (import, &objects->items->library->linkage.imports)
        if (!import->is_weak)
            map_add(arena, &wanted, import->name, import);
    vec_each (object, objects) {
        if (!object->library)
            return unbound;
        const Symbols *lists[] = {&object->library->exports,
                                  &object->library->linkage.housekeeping};
        for (size_t i = 0; i < COUNT_OF(lists); i++) {
            vec_each (symbol, lists[i]) {
                MapEntry *entry = map_find(&wanted, symbol->name, strlen(symbol->name));
                if (entry && entry->value &&
                    symbol_serves(symbol, ((const Import *)entry->value)->version))
                    entry->value = NULL;
            }
        }
    }
    map_each (entry, &wanted)
        if (entry->value)
            map_add(arena, &unbound, entry->key, entry->value);
    return unbound;
}
