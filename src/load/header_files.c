/* Which files are a side's public headers. */
#include "side.h"

#include "abicheck/load/folder.h"
#include "abicheck/model/file_kinds.h"

#include <string.h>

static void add_named(Loading *loading, SourceFile *file)
{
    vec_push(loading->arena, &loading->headers, file);
    vec_push(loading->arena, &loading->named, file);
}

static bool add_file(Loading *loading, const char *path)
{
    SourceFile *file = tree_read(loading->tree, path, &loading->error);
    if (file)
        add_named(loading, file);
    return file != NULL;
}

/* Today's manifest counts for an old revision too, or a new pattern would look like a removal. */
Strings excluded_headers(const Loading *loading)
{
    const Strings *lists[] = {&loading->loader->excluded_headers,
                              &loading->loader->manifest->headers.excluded};
    Strings patterns = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        vec_each (pattern, lists[i])
            vec_push(loading->arena, &patterns,
                     ends_with(*pattern, "/") ? arena_printf(loading->arena, "%s*", *pattern)
                                              : *pattern);
    return patterns;
}

static Strings without_excluded(Loading *loading, const Strings *paths)
{
    Strings patterns = excluded_headers(loading);
    Strings kept = {0};
    vec_each (path, paths) {
        if (header_kind(*path) == NOT_A_HEADER)
            continue;
        if (!is_excluded_header(&patterns, *path)) {
            vec_push(loading->arena, &kept, *path);
            continue;
        }
        Error ignored;
        const SourceFile *file = tree_read(loading->tree, *path, &ignored);
        vec_push(loading->arena, &loading->omissions,
                 (Omission){.file = file ? file : source_file_named(loading->arena, *path),
                            .kind = OMITTED_EXCLUDED});
    }
    return kept;
}

static bool list_headers(Loading *loading, const char *folder, Strings *paths)
{
    const Strings *chosen = &loading->side->chosen_headers;
    if (!chosen->count)
        return list_files_below(loading->tree, folder, &(Strings){0}, paths, &loading->error);
    const char *start = path_join(loading->arena, folder, "");
    vec_each (path, chosen)
        if (starts_with(*path, start))
            vec_push(loading->arena, paths, *path);
    return true;
}

/* One unit has one language, so C++ headers are read only from a folder that has no C header. */
static bool add_folder(Loading *loading, const char *folder)
{
    Strings paths = {0};
    if (!list_headers(loading, folder, &paths))
        return false;
    size_t omitted_before = loading->omissions.count;
    paths = without_excluded(loading, &paths);
    vec_push(loading->arena, &loading->folders, path_absolute(loading->arena, folder));
    HeaderKind wanted = HEADER_CXX;
    vec_each (path, &paths) {
        if (header_kind(*path) == HEADER_C)
            wanted = HEADER_C;
    }
    size_t before = loading->headers.count;
    const char *tree = tree_around(loading, folder);
    vec_each (path, &paths) {
        if (!tree_confines(loading->tree, &(Strings){&tree, 1, 1}, *path))
            return FAIL(&loading->error, "%s: is a link out of %s, to a file that is no header",
                        *path, path_for_display(loading->arena, tree));
        if (header_kind(*path) != wanted) {
            vec_push(loading->arena, &loading->unread, *path);
            continue;
        }
        SourceFile *file = tree_read(loading->tree, *path, &loading->error);
        if (!file)
            return false;
        vec_push(loading->arena, &loading->headers, file);
    }
    return loading->headers.count > before || loading->side->chosen_headers.count ||
           FAIL(&loading->error, "%s: the folder holds no .h file%s", folder,
                loading->omissions.count > omitted_before ? " that is not excluded" : "");
}

bool add_header_path(Loading *loading, const char *path)
{
    PathStatus status = tree_status(loading->tree, path, &loading->error);
    if (status == PATH_UNREADABLE)
        return false;
    if (status == PATH_ABSENT && loading->side->revision) {
        vec_push(loading->arena, &loading->untracked, path);
        return true;
    }
    vec_push(loading->arena, &loading->named_paths, path_absolute(loading->arena, path));
    return status == PATH_FOLDER ? add_folder(loading, path) : add_file(loading, path);
}

/* Clients link what these declare too. Beside the copies, each is read by itself. */
static bool add_wrapped_headers(Loading *loading)
{
    vec_each (input, &loading->project->inputs) {
        if (!input_is_wrapped_header(*input))
            continue;
        if (!project_read(loading->project, *input, &loading->error))
            return false;
        if ((*input)->file)
            add_named(loading, (*input)->file);
    }
    return true;
}

bool find_project_headers(Loading *loading)
{
    Project *project = loading->project;
    const Input *absent = NULL;
    vec_each (entry, &project->inputs) {
        Input *input = *entry;
        if (input->provider || !input_has_role(input, ROLE_PUBLIC_HEADER) ||
            (!project->root && !input->is_explicit))
            continue;
        if (!project_read(project, input, &loading->error))
            return false;
        const char *path = path_for_display(loading->arena, input->path);
        vec_push(loading->arena, &loading->loaded->sought, path);
        if (input->is_folder && !add_folder(loading, path))
            return false;
        if (input->file && !input->is_folder)
            add_named(loading, input->file);
        if (input->file)
            vec_push(loading->arena, &loading->named_paths, path_absolute(loading->arena, path));
        else if (!input->is_optional && loading->side->revision)
            vec_push(loading->arena, &loading->untracked, path);
        else if (!input->is_optional)
            absent = input;
    }
    loading->has_project_headers = loading->headers.count > 0;
    if (loading->headers.count && !loading->side->is_beside_copies && !add_wrapped_headers(loading))
        return false;
    /* Beside its copies, an absent header only switches off the rules that need it. */
    bool may_lack = loading->side->is_beside_copies && loading->side->depth < DEPTH_ABI;
    /* An install prefix may pass for the tree of a built-in manifest. */
    may_lack |= !loading->headers.count && !project->manifest->path;
    return !absent || may_lack ||
           FAIL(&loading->error, "%s: a public header is missing: %s", absent->path,
                absent->absence);
}

bool find_installed_headers(Loading *loading)
{
    Arena *arena = loading->arena;
    const char *folder =
        path_parent(arena, path_resolved(arena, loading->loaded->library->file->path));
    /* Debian keeps libraries a level deeper, in lib/<triple>. */
    if (strstr(path_name(folder), "-linux-"))
        folder = path_parent(arena, folder);
    const char *include = path_join(arena, path_parent(arena, folder), "include");
    Strings absent = {0};
    vec_each (relative, &loading->project->manifest->headers.installed) {
        const char *path = path_for_display(arena, path_join(arena, include, *relative));
        vec_push(arena, &loading->loaded->sought, path);
        if (tree_status(loading->tree, path, &loading->error) == PATH_ABSENT)
            vec_push(arena, &absent, path);
        else if (!add_header_path(loading, path))
            return false;
    }
    vec_each (path, &absent)
        if (loading->headers.count)
            vec_push(arena, &loading->unread, *path);
    return true;
}
