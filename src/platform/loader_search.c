/*
 * Libraries are loaded breadth first, each name once. For a name without a slash, the loaders try:
 *
 *     glibc   RPATH of the needer and of those that led to it, `first_dirs`, the needer's RUNPATH,
 *             the system's folders
 *     musl    `first_dirs`, the run path of the needer and of those that led to it, the system's
 */
#include "abicheck/platform/loader_search.h"

#include "system_folders.h"

#include "abicheck/os/path.h"
#include "abicheck/platform/binding.h"

#include <string.h>

/* The search for one program's libraries. */
typedef struct Loading {
    LibrarySearch *search;
    const struct Loader *loader;
    Dependencies found;
    Dependency interpreter;
    Map names; /* that what has been loaded answers to */
} Loading;

/* What a loader does in its own way. */
typedef struct Loader {
    /* Where it looks for what `found.items[needer]` needs, before the system's folders. */
    Strings (*own_folders)(const Loading *loading, size_t needer);
    Dependency (*find)(const Loading *loading, const Dependency *needer, const Strings *folders,
                       const char *name);
    bool knows_sonames, loads_filtees;
} Loader;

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
    const char *triple = library->target->triple;
    if (strstr(path, "PLATFORM"))
        path = with_token(arena, path, "PLATFORM",
                          arena_substring(arena, triple, strcspn(triple, "-")));
    if (same_string(with_token(arena, path, "LIB", ""), path)) {
        vec_push(arena, paths, path);
        return;
    }
    Strings names = values_of_lib_token(search, library->target);
    vec_each (name, &names)
        vec_push(arena, paths, with_token(arena, path, "LIB", *name));
}

/* An empty element is the working folder. */
static void add_run_path(const LibrarySearch *search, const Dependency *owner, const char *run_path,
                         Strings *folders)
{
    for (const char *at = run_path; run_path && *run_path && at;) {
        size_t length = strcspn(at, ":");
        add_expanded(search, owner, length ? arena_substring(search->arena, at, length) : ".",
                     folders);
        at = at[length] ? at + length + 1 : NULL;
    }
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

static Strings glibc_own_folders(const Loading *loading, size_t needer)
{
    const LibrarySearch *search = loading->search;
    const Dependencies *found = &loading->found;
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
    file->library = search->open(real, &error);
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
    vec_each (folder, folders) {
        const Strings *variants = folder_variants(search, *folder);
        vec_each (variant, variants)
            vec_push(search->arena, &paths, path_join(search->arena, *variant, name));
    }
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
        file->is_from_system = true;
        map_put(arena, &search->in_system, key, file);
    }
    return *file;
}

static Dependency glibc_find(const Loading *loading, const Dependency *needer,
                             const Strings *folders, const char *name)
{
    LibrarySearch *search = loading->search;
    const Library *library = needer->library;
    if (loading->interpreter.library && same_string(loading->interpreter.library->soname, name))
        return loading->interpreter;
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

/* Either kind of run path also serves indirect needs. A token other than $ORIGIN voids one. */
static Strings musl_own_folders(const Loading *loading, size_t needer)
{
    const LibrarySearch *search = loading->search;
    Arena *arena = search->arena;
    Strings folders = {0};
    vec_append(arena, &folders, &search->first_dirs);
    for (size_t at = needer;; at = loading->found.items[at].needed_by) {
        const Dependency *owner = &loading->found.items[at];
        const Linkage *linkage = &owner->library->linkage;
        const char *run_path = linkage->runpath ? linkage->runpath : linkage->rpath;
        if (run_path && !strchr(with_token(arena, run_path, "ORIGIN", ""), '$')) {
            Strings parts = split_string(arena, run_path, ":\n");
            vec_each (part, &parts)
                add_expanded(search, owner, *part, &folders);
        }
        if (!at)
            return folders;
    }
}

/*
 * musl's loader is its C library too, and answers to each name that glibc has for a part of that.
 */
static bool names_part_of_musl(const char *name)
{
    static const char *const stems[] = {"libc.",  "libpthread.", "librt.",   "libm.",
                                        "libdl.", "libutil.",    "libxnet.", NULL};
    return listed_prefix(name, stems) != NULL;
}

static Dependency musl_find(const Loading *loading, const Dependency *needer,
                            const Strings *folders, const char *name)
{
    LibrarySearch *search = loading->search;
    if (names_part_of_musl(name) || same_string(name, loading->interpreter.name))
        return loading->interpreter;
    Strings paths = {0};
    if (strchr(name, '/')) {
        vec_push(search->arena, &paths, in_sysroot(search, name));
        return first_fitting(search, &paths, needer->library->target);
    }
    vec_each (folder, folders)
        vec_push(search->arena, &paths, path_join(search->arena, *folder, name));
    Dependency file = first_fitting(search, &paths, needer->library->target);
    if (file.path)
        return file;
    paths = musl_folders(search, loading->interpreter.name);
    vec_each (path, &paths)
        *path = path_join(search->arena, *path, name);
    file = first_fitting(search, &paths, needer->library->target);
    file.is_from_system = true;
    return file;
}

static const Loader glibc_loader = {glibc_own_folders, glibc_find, true, true};
static const Loader musl_loader = {musl_own_folders, musl_find, false, false};

/* A library names no loader, so its C library tells: glibc's is libc.so.6. */
bool is_for_musl(const Library *root)
{
    if (root->linkage.interpreter)
        return starts_with(path_name(root->linkage.interpreter), "ld-musl-");
    vec_each (name, &root->linkage.needed)
        if (starts_with(*name, "libc.musl-") || same_string(*name, "libc.so"))
            return true;
    return false;
}

Dependency find_interpreter(LibrarySearch *search, const Library *program)
{
    const char *name = program->linkage.interpreter;
    if (!name && is_for_musl(program))
        name = arena_printf(search->arena, "/lib/ld-musl-%s.so.1", program->target->name);
    if (!name)
        return (Dependency){0};
    Strings paths = {0};
    vec_push(search->arena, &paths, in_sysroot(search, name));
    Dependency file = first_fitting(search, &paths, program->target);
    file.name = name;
    file.is_from_system = true;
    return file;
}

typedef enum Need { NEED_PLAIN, NEED_FILTEE, NEED_AUXILIARY } Need;

static void load_each(Loading *loading, size_t needer, const Strings *names, Need need)
{
    Arena *arena = loading->search->arena;
    Strings folders = names->count ? loading->loader->own_folders(loading, needer) : (Strings){0};
    vec_each (name, names) {
        if (map_has(&loading->names, *name))
            continue;
        Dependency file =
            loading->loader->find(loading, &loading->found.items[needer], &folders, *name);
        if (!file.library && need == NEED_AUXILIARY)
            continue;
        file.name = *name;
        file.needed_by = needer;
        file.is_filtee = need != NEED_PLAIN;
        vec_push(arena, &loading->found, file);
        map_add(arena, &loading->names, *name, NULL);
        if (file.library && loading->loader->knows_sonames)
            map_add(arena, &loading->names, file.library->soname, NULL);
    }
}

Dependencies find_dependencies(LibrarySearch *search, const Library *root)
{
    Loading loading = {search, is_for_musl(root) ? &musl_loader : &glibc_loader,
                       .interpreter = find_interpreter(search, root)};
    const char *path = root->file->path;
    vec_push(search->arena, &loading.found,
             (Dependency){.name = path, .path = path, .library = root});
    map_add(search->arena, &loading.names, root->soname, NULL);
    for (size_t at = 0; at < loading.found.count; at++) {
        const Library *needer = loading.found.items[at].library;
        if (!needer)
            continue;
        load_each(&loading, at, &needer->linkage.needed, NEED_PLAIN);
        if (!loading.loader->loads_filtees)
            continue;
        load_each(&loading, at, &needer->linkage.filtees, NEED_FILTEE);
        load_each(&loading, at, &needer->linkage.auxiliaries, NEED_AUXILIARY);
    }
    return loading.found;
}

bool are_all_at_hand(const Dependencies *objects)
{
    vec_each (object, objects)
        if (!object->library)
            return false;
    return true;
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
            continue;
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
