/* Sorts the files of a release into binaries, headers and debug files. */
#include "steps.h"

#include "abicheck/model/file_kinds.h"
#include "abicheck/read/library/library.h"
#include "abicheck/read/tree/folder.h"

#include <string.h>

typedef struct Sorting {
    Release *release;
    const Package *package;
    const char *real_root;
    Map opened;                     /* a file's identity to its first Binary */
    Map by_soname;                  /* those with a SONAME, by the keys of `is_copy` */
    VEC(FoundHeader) loose_headers; /* outside every include folder */
} Sorting;

/* The length of `place` up to the end of its first folder named `include`; 0 if it has none. */
static size_t include_folder_length(const char *place)
{
    if (starts_with(place, "include/"))
        return strlen("include");
    const char *found = strstr(place, "/include/");
    return found ? (size_t)(found - place) + strlen("/include") : 0;
}

/* Sources and manuals: ld.so.8 is no library, and an example's header no API. What lies in an
 * include folder is installed for clients, whatever the folders below that are called. */
static bool is_aside(Arena *arena, const char *place)
{
    size_t length = include_folder_length(place);
    if (length)
        place = arena_substring(arena, place, length);
    return lies_below(place, " doc docs man examples ") || strstr(place, "usr/src/");
}

static bool is_debug_file(const char *place)
{
    return path_has_extension(place, " .debug .dbg .dwo .dwp .pdb .PDB ") ||
           strstr(place, ".dSYM/") || strstr(place, "lib/debug/") ||
           lies_below(place, " .debug .build-id .dwz ");
}

static void add_debug_file(Release *release, const char *path)
{
    Arena *arena = release->arena;
    const char *index = strstr(path, "/.build-id/");
    if (!index)
        index = strstr(path, "/.dwz/");
    if (index) {
        map_add(arena, &release->debug_dirs, arena_substring(arena, path, (size_t)(index - path)),
                NULL);
        return;
    }
    Strings *list =
        MAP_SLOT(arena, &release->debug_files, library_stem(arena, path_name(path)), Strings);
    const char *bundle = strstr(path, ".dSYM/");
    vec_push(
        arena, list,
        path_parent(arena, bundle ? arena_substring(arena, path, (size_t)(bundle - path)) : path));
}

Strings debug_dirs_of(Arena *arena, const Release *release, const Binary *binary)
{
    Strings folders = map_sorted_keys(arena, &release->debug_dirs);
    const Strings *own =
        map_get(&release->debug_files, library_stem(arena, path_name(binary->file)));
    for (size_t i = 0; own && i < own->count; i++)
        vec_push(arena, &folders, own->items[i]);
    return folders;
}

/* `place` is the end of `path`. */
static void add_header(Sorting *sorting, const char *path, const char *place)
{
    Arena *arena = sorting->release->arena;
    size_t length = include_folder_length(place);
    if (length)
        vec_push(
            arena, &sorting->release->headers,
            (FoundHeader){path, arena_substring(arena, path, (size_t)(place - path) + length)});
    else
        vec_push(arena, &sorting->loose_headers, (FoundHeader){path, sorting->package->root});
}

/* In a package that was unpacked by hand, an absolute link means the package's own file. */
static const char *real_file(const Sorting *sorting, const char *place)
{
    Arena *arena = sorting->release->arena;
    const char *path = path_join(arena, sorting->real_root, place);
    if (!path_is_link(path))
        return path;
    const char *inside = path_resolved_below(arena, sorting->real_root, path);
    return inside && path_is_file(inside) ? inside : path_resolved(arena, path);
}

/* The tool that makes a wheel puts a hash into the names of the libraries that it bundles. */
static bool is_bundled(const char *place)
{
#define HEX "[0-9a-f]"
    return matches_pattern("*.libs/*-" HEX HEX HEX HEX HEX HEX HEX HEX "*", place) ||
           lies_below(place, " .dylibs ");
#undef HEX
}

/* A file without a library's name is one only by its content. Code for a GPU is such a file too,
 * and is told by its unknown processor. */
static bool is_binary(const Binary *binary)
{
    const Library *library = binary->library;
    if (binary->is_foreign || has_library_name(binary->place))
        return library || !is_linker_script(binary->file);
    return library && library->exports.count && !library->target->is_guess;
}

/* Whether the library is there already: by a link, as a wheel's copy that stands for a link, or as
 * the stripped twin of a build for debugging. */
static bool is_copy(Sorting *sorting, const Binary *binary)
{
    Arena *arena = sorting->release->arena;
    const Library *library = binary->library;
    const char *name = arena_printf(arena, "%s %s", library->target->name, library->soname);
    bool is_known = !map_add(arena, &sorting->by_soname, name, NULL);
    bool is_new_file = map_add(arena, &sorting->by_soname, binary->file, NULL);
    const char *in_folder = arena_printf(arena, "%s %s/%s", name, path_parent(arena, binary->place),
                                         library_stem(arena, path_name(binary->place)));
    bool is_new_in_folder = map_add(arena, &sorting->by_soname, in_folder, NULL);
    return !is_new_file || !is_new_in_folder || (is_known && lies_below(binary->place, " debug "));
}

/* No client records `libbox.so`, which is for the linker, nor the full `libbox.so.1.2.3`. */
static void note_loaded_name(Release *release, const char *name, const char *soname)
{
    const char *version = library_version(name);
    if (same_string(name, path_name(soname)) || (version[0] && !strchr(version + 1, '.')))
        map_add(release->arena, &release->loaded_names, name, soname);
}

static void add_binary(Sorting *sorting, const char *path, const char *place)
{
    Release *release = sorting->release;
    Arena *arena = release->arena;
    const char *file = real_file(sorting, place);
    if (!path_is_file(file) || (!has_library_name(place) && !looks_like_binary(file)))
        return;
    /* On Windows, a package's symbolic links are unpacked as hard ones. */
    const char *identity = path_identity(arena, file);
    Binary *opened = map_get(&sorting->opened, identity);
    if (!opened) {
        Error error = {0};
        /* Else the path is that of a link which leads to this machine's own file. */
        const char *own = path_is_same_file(path, file) ? path : file;
        opened = NEW(arena, Binary);
        *opened = (Binary){.path = own, .file = file, .library = library_open(arena, own, &error)};
        opened->is_foreign = !opened->library && is_foreign_library(own);
        if (!opened->library && !opened->is_foreign)
            opened->fault = arena_string(arena, error.message);
        map_put(arena, &sorting->opened, identity, opened);
    }
    Binary binary = *opened;
    const char *top = sorting->package->top;
    binary.place = place;
    binary.inner = top ? path_below(top, place) : place;
    const char *soname = binary.library ? binary.library->soname : "";
    binary.is_plugin =
        !soname[0] || !(strstr(soname, ".so.") || format_of(binary.library)->is_found_by_name ||
                        lies_in_library_folder(binary.inner));
    if (binary.library && !binary.is_plugin)
        note_loaded_name(release, path_name(place), soname);
    if (!is_binary(&binary) || (binary.library && !binary.is_plugin && is_copy(sorting, &binary)))
        return;
    if (is_bundled(place))
        vec_push(arena, &release->bundled, place);
    else
        vec_push(arena, &release->binaries, binary);
}

static void sort_file(Sorting *sorting, const char *path, const char *place)
{
    if (is_aside(sorting->release->arena, place))
        return;
    if (is_debug_file(place))
        add_debug_file(sorting->release, path);
    else if (header_kind(place) != NOT_A_HEADER && path_is_file(path))
        add_header(sorting, path, place);
    else if (ends_with(place, ".a"))
        vec_push(sorting->release->arena, &sorting->release->archives, place);
    else if (has_library_name(place) || !path_is_link(path))
        add_binary(sorting, path, place);
}

static bool sort_package(Sorting *sorting, const Package *package)
{
    Release *release = sorting->release;
    Arena *arena = release->arena;
    sorting->package = package;
    sorting->real_root = path_resolved(arena, package->root);
    if (package->is_one_file) {
        const Library *library = library_open(arena, package->path, &release->error);
        if (library)
            vec_push(arena, &release->binaries,
                     (Binary){.path = package->path,
                              .place = path_name(package->path),
                              .inner = path_name(package->path),
                              .file = path_resolved(arena, package->path),
                              .library = library,
                              .is_plugin = !library->soname[0]});
        return library != NULL;
    }
    const char *root = same_string(package->root, ".") ? sorting->real_root : package->root;
    Strings paths = {0};
    if (!list_files_below(&(Tree){.arena = arena}, root, &(Strings){0}, &paths, &release->error))
        return false;
    /* What may be a copy comes last, so that a library goes by the name of its own file. */
    Strings copies = {0};
    size_t skipped = strlen(root) + !ends_with(root, "/");
    vec_each (path, &paths) {
        if (has_library_name(*path) &&
            (path_is_link(*path) || lies_below(*path + skipped, " debug ")))
            vec_push(arena, &copies, *path);
        else
            sort_file(sorting, *path, *path + skipped);
    }
    vec_each (path, &copies)
        sort_file(sorting, *path, *path + skipped);
    return true;
}

static bool take_named_headers(Release *release)
{
    Arena *arena = release->arena;
    release->headers.count = 0;
    vec_each (named, &release->input->headers) {
        Strings paths = {0};
        if (!path_is_folder(*named)) {
            if (!source_file_read(arena, *named, &release->error))
                return false;
            vec_push(arena, &release->headers, (FoundHeader){*named, path_parent(arena, *named)});
            continue;
        }
        if (!list_files_below(&(Tree){.arena = arena}, *named, &(Strings){0}, &paths,
                              &release->error))
            return false;
        size_t before = release->headers.count;
        vec_each (path, &paths)
            if (header_kind(*path) != NOT_A_HEADER)
                vec_push(arena, &release->headers, (FoundHeader){*path, *named});
        if (release->headers.count == before)
            return FAIL(&release->error, "%s: the folder holds no .h file", *named);
    }
    return true;
}

bool find_contents(Release *release)
{
    Sorting sorting = {.release = release};
    vec_each (package, &release->packages)
        if (!sort_package(&sorting, package))
            return false;
    if (release->input->headers.count)
        return take_named_headers(release);
    if (!release->headers.count)
        vec_append(release->arena, &release->headers, &sorting.loose_headers);
    return true;
}
