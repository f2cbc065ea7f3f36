/* Which files are a side's public headers. */
#include "steps.h"

#include "abicheck/model/file_kinds.h"
#include "abicheck/read/tree/folder.h"

#include <string.h>

static void add_named(SidePlan *plan, SourceFile *file)
{
    vec_push(plan->arena, &plan->headers.files, file);
    vec_push(plan->arena, &plan->headers.named, file);
}

static bool add_file(SidePlan *plan, const char *path)
{
    SourceFile *file = tree_read(plan->tree, path, plan->error);
    if (file)
        add_named(plan, file);
    return file != NULL;
}

/* Today's manifest counts for an old revision too, or a new pattern would look like a removal. */
Strings excluded_headers(const SidePlan *plan)
{
    const Strings *lists[] = {&plan->settings->excluded_headers,
                              &plan->settings->manifest->headers.excluded};
    Strings patterns = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        vec_each (pattern, lists[i])
            vec_push(plan->arena, &patterns,
                     ends_with(*pattern, "/") ? arena_printf(plan->arena, "%s*", *pattern)
                                              : *pattern);
    return patterns;
}

/* As C++ libraries like to have them: <Eigen/Dense>. A script may have C in it too. */
static bool is_header_without_ending(const SidePlan *plan, const char *path)
{
    const SourceFile *file =
        strchr(path_name(path), '.') ? NULL : tree_read(plan->tree, path, &(Error){0});
    return file && !starts_with(file->text, "#!") &&
           (starts_with(file->text, "#include") || strstr(file->text, "\n#include"));
}

static Strings without_excluded(SidePlan *plan, const Strings *paths)
{
    Strings patterns = excluded_headers(plan);
    Strings kept = {0};
    vec_each (path, paths) {
        if (header_kind(*path) == NOT_A_HEADER && !is_header_without_ending(plan, *path))
            continue;
        if (!is_excluded_header(&patterns, *path)) {
            vec_push(plan->arena, &kept, *path);
            continue;
        }
        Error ignored;
        const SourceFile *file = tree_read(plan->tree, *path, &ignored);
        vec_push(plan->arena, &plan->headers.excluded,
                 (Omission){.file = file ? file : source_file_named(plan->arena, *path),
                            .kind = OMITTED_EXCLUDED});
    }
    return kept;
}

static bool list_headers(SidePlan *plan, const char *folder, Strings *paths)
{
    const Strings *chosen = &plan->request.chosen_headers;
    if (!chosen->count)
        return list_files_below(plan->tree, folder, &(Strings){0}, paths, plan->error);
    const char *start = path_join(plan->arena, folder, "");
    vec_each (path, chosen)
        if (starts_with(*path, start))
            vec_push(plan->arena, paths, *path);
    return true;
}

/* A folder with C headers is read as C first, and its C++ headers wait in `unread`. */
static bool add_folder(SidePlan *plan, const char *folder)
{
    Strings paths = {0};
    if (!list_headers(plan, folder, &paths))
        return false;
    size_t omitted_before = plan->headers.excluded.count;
    paths = without_excluded(plan, &paths);
    vec_push(plan->arena, &plan->headers.folders, path_absolute(plan->arena, folder));
    bool has_c_header = false;
    vec_each (path, &paths)
        has_c_header |= header_kind(*path) == HEADER_C;
    size_t before = plan->headers.files.count;
    const char *tree = tree_around(plan, folder);
    vec_each (path, &paths) {
        if (!tree_confines(plan->tree, &(Strings){&tree, 1, 1}, *path))
            return FAIL(plan->error,
                        "%s: is a link out of %s, to a file that is not a header; remove the link, "
                        "or leave it out with --exclude-header",
                        *path, path_for_display(plan->arena, tree));
        if (has_c_header ? header_kind(*path) != HEADER_C : !is_cxx_header(*path)) {
            vec_push(plan->arena, &plan->headers.unread, *path);
            continue;
        }
        SourceFile *file = tree_read(plan->tree, *path, plan->error);
        if (!file)
            return false;
        vec_push(plan->arena, &plan->headers.files, file);
    }
    return plan->headers.files.count > before || plan->request.chosen_headers.count ||
           FAIL(plan->error, "%s: the folder holds no .h file%s", folder,
                plan->headers.excluded.count > omitted_before ? " that is not excluded" : "");
}

bool add_header_path(SidePlan *plan, const char *path)
{
    PathStatus status = tree_status(plan->tree, path, plan->error);
    if (status == PATH_UNREADABLE)
        return false;
    if (status == PATH_ABSENT && plan->request.revision) {
        vec_push(plan->arena, &plan->headers.untracked, path);
        return true;
    }
    vec_push(plan->arena, &plan->headers.named_paths, path_absolute(plan->arena, path));
    return status == PATH_FOLDER ? add_folder(plan, path) : add_file(plan, path);
}

/* Clients link what these declare too. Beside the copies, each is read by itself. */
static bool add_wrapped_headers(SidePlan *plan)
{
    vec_each (input, &plan->project->inputs) {
        bool is_abi =
            input_has_role(*input, ROLE_INTERNAL_HEADER) && plan->request.depth == DEPTH_ABI;
        if (!input_is_wrapped_header(*input) && !is_abi)
            continue;
        if (!project_read(plan->project, *input, plan->error))
            return false;
        if ((*input)->file)
            add_named(plan, (*input)->file);
    }
    return true;
}

bool find_project_headers(SidePlan *plan)
{
    Project *project = plan->project;
    const Input *absent = NULL;
    vec_each (entry, &project->inputs) {
        Input *input = *entry;
        if (input->provider || !input_has_role(input, ROLE_PUBLIC_HEADER) ||
            (!project->root && !input->is_explicit))
            continue;
        if (!project_read(project, input, plan->error))
            return false;
        const char *path = path_for_display(plan->arena, input->path);
        vec_push(plan->arena, &plan->headers.sought, path);
        if (input->is_folder && !add_folder(plan, path))
            return false;
        if (input->file && !input->is_folder)
            add_named(plan, input->file);
        if (input->file)
            vec_push(plan->arena, &plan->headers.named_paths, path_absolute(plan->arena, path));
        else if (!input->is_optional && plan->request.revision)
            vec_push(plan->arena, &plan->headers.untracked, path);
        else if (!input->is_optional)
            absent = input;
    }
    plan->headers.are_projects = plan->headers.files.count > 0;
    if (plan->headers.files.count && !plan->request.is_beside_copies && !add_wrapped_headers(plan))
        return false;
    /* Beside its copies, an absent header only switches off the rules that need it. */
    bool may_lack = only_meets_copies(plan);
    /* An install prefix may pass for the tree of a built-in manifest. */
    may_lack |= !plan->headers.files.count && !project->manifest->path;
    return !absent || may_lack ||
           FAIL(plan->error, "%s: a public header is missing: %s", absent->path, absent->absence);
}

bool find_installed_headers(SidePlan *plan)
{
    Arena *arena = plan->arena;
    const char *folder = path_parent(arena, path_resolved(arena, plan->library->file->path));
    /* Debian keeps libraries a level deeper, in lib/<triple>. */
    if (strstr(path_name(folder), "-linux-"))
        folder = path_parent(arena, folder);
    const char *include = path_join(arena, path_parent(arena, folder), "include");
    Strings absent = {0};
    vec_each (relative, &plan->project->manifest->headers.installed) {
        const char *path = path_for_display(arena, path_join(arena, include, *relative));
        vec_push(arena, &plan->headers.sought, path);
        if (tree_status(plan->tree, path, plan->error) == PATH_ABSENT)
            vec_push(arena, &absent, path);
        else if (!add_header_path(plan, path))
            return false;
    }
    vec_each (path, &absent)
        if (plan->headers.files.count)
            vec_push(arena, &plan->headers.unread, *path);
    return true;
}
