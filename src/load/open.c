/* Finds out what a side is, and opens it. */
#include "side.h"

#include "abicheck/load/folder.h"
#include "abicheck/model/file_kinds.h"
#include "abicheck/read/debian/symbols_file.h"
#include "abicheck/read/library/library.h"
#include "abicheck/read/snapshot/snapshot.h"

static bool open_library(Loading *loading, const char *path)
{
    const Library *library = library_open(loading->arena, path, &loading->error);
    if (!library)
        return false;
    /* Anything is compatible with a side that offers nothing. */
    if (library->is_program && !library->exports.count)
        return FAIL(&loading->error, "%s: is a program that exports no API, not a shared library",
                    path);
    loading->loaded->library = library;
    return loading->side->misfit != MISFIT_REFUSED || require_public_export(loading);
}

static bool open_snapshot(Loading *loading, const SourceFile *file)
{
    if (loading->side->headers.count)
        return FAIL(&loading->error,
                    "%s is a snapshot, which has its headers in it: leave out its header flag",
                    file->path);
    loading->loaded->abi = snapshot_read(loading->arena, file, &loading->error);
    return loading->loaded->abi != NULL;
}

/* Its headers cannot stand for a library that lies in it. */
static bool open_folder(Loading *loading, const char *folder)
{
    Strings paths = {0};
    if (!list_files_below(loading->tree, folder, &(Strings){0}, &paths, &loading->error))
        return false;
    const char *library = NULL;
    bool has_header = false;
    vec_each (path, &paths) {
        has_header |= header_kind(*path) != NOT_A_HEADER;
        if (!has_library_name(*path) || (library && path_is_same_file(library, *path)))
            continue;
        if (library)
            return FAIL(
                &loading->error,
                "%s: the folder holds more than one library (%s, %s); compare them one by one",
                folder, library, *path);
        library = *path;
    }
    if (library && !open_library(loading, library))
        return false;
    return (library && !has_header) || add_header_path(loading, folder);
}

/* Content decides. A name only says which complaint fits a file that is neither. */
static bool open_by_content(Loading *loading, const char *path)
{
    if (path_is_folder(path))
        return open_folder(loading, path);
    if (looks_like_binary(path) || has_library_name(path) || ends_with(path, ".a"))
        return open_library(loading, path);
    const SourceFile *file = tree_read(loading->tree, path, &loading->error);
    if (!file)
        return false;
    if (looks_like_snapshot(file) || ends_with(path, ".abi") || ends_with(path, ".snapshot"))
        return open_snapshot(loading, file);
    if (header_kind(path) != NOT_A_HEADER || !looks_like_symbols_file(file))
        return add_header_path(loading, path);
    loading->symbols_file = file;
    return !loading->side->headers.count ||
           FAIL(&loading->error, "%s is a Debian symbols file, which takes no header flag", path);
}

static bool search_headers(Loading *loading)
{
    const Abi *old = loading->other ? loading->other->loaded->abi : NULL;
    switch (loading->side->search) {
    case SEARCH_NOWHERE:
        break;
    case SEARCH_PROJECT:
        return find_project_headers(loading);
    case SEARCH_PROJECT_THEN_PREFIX:
        return find_project_headers(loading) &&
               (loading->headers.count || !loading->loaded->library ||
                find_installed_headers(loading));
    case SEARCH_AS_SNAPSHOT_DID:
        if (old && old->has_headers && loading->loaded->library)
            return find_project_headers(loading);
        break;
    }
    return true;
}

bool open_side(Loading *loading)
{
    const Side *side = loading->side;
    if ((side->revision && !enter_revision(loading)) ||
        (side->path && !open_by_content(loading, side->path)) ||
        (side->library && !open_library(loading, side->library)) ||
        (side->snapshot && !open_snapshot(loading, side->snapshot)))
        return false;
    if (loading->symbols_file)
        return true;
    vec_each (path, &side->headers)
        if (!add_header_path(loading, *path))
            return false;
    bool is_named = side->headers.count || loading->headers.count || loading->loaded->abi;
    if (!is_named && !search_headers(loading))
        return false;
    if (!loading->other || loading->headers.count || loading->loaded->library ||
        loading->loaded->abi)
        return true;
    const char *root =
        loading->project->root ? loading->project->root : path_absolute(loading->arena, ".");
    if (side->revision)
        return FAIL(&loading->error, "%s: none of the public headers is tracked at %s", root,
                    side->revision);
    return FAIL(&loading->error, "%s: none of the public headers is here", root);
}
