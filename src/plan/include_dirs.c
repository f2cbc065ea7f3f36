/* Keeps each side out of the other's include folders.
 *
 * old/include/a.h and new/include/a.h end alike, and what is left, old and new, are the tops of
 * their trees. A folder below one top is that side's. The other side gets its own counterpart,
 * as new/gen for old/gen. Without one it shares the folder, unless that holds the header itself. */
#include "steps.h"

typedef struct Tops {
    const char *own, *other; /* NULL when the sides lie in one place */
    const SidePlan *other_side;
} Tops;

static Tops tops_of(const SidePlan *plan, const SidePlan *other)
{
    Arena *arena = plan->arena;
    if (!other || !other->headers.files.count || !plan->headers.files.count)
        return (Tops){0};
    const char *own_header = path_absolute(arena, plan->headers.files.items[0]->path);
    const char *other_header = path_absolute(arena, other->headers.files.items[0]->path);
    Tops tops = {plan->headers.named_paths.items[0], other->headers.named_paths.items[0], other};
    if (same_string(tops.own, own_header))
        tops.own = path_parent(arena, tops.own);
    if (same_string(tops.other, other_header))
        tops.other = path_parent(arena, tops.other);
    if (same_string(tops.own, tops.other))
        return (Tops){0};
    while (!path_is_root(tops.own) && same_string(path_name(tops.own), path_name(tops.other))) {
        tops.own = path_parent(arena, tops.own);
        tops.other = path_parent(arena, tops.other);
    }
    return tops;
}

static bool holds_header_of(const SidePlan *side, Arena *arena, const char *folder)
{
    vec_each (path, &side->headers.named_paths)
        if (path_is_within(path_resolved(arena, folder), path_resolved(arena, *path)))
            return true;
    return false;
}

/* NULL if the side has no use for the folder. */
static const char *own_counterpart(const SidePlan *plan, Tops tops, const char *folder)
{
    Arena *arena = plan->arena;
    if (!tops.own)
        return folder;
    const char *absolute = path_absolute(arena, folder);
    /* One tree may lie inside the other; the inner one then decides. */
    bool is_own = path_is_within(tops.own, absolute) &&
                  (!path_is_within(tops.other, absolute) || path_below(tops.other, tops.own));
    if (!is_own && path_is_within(tops.other, absolute)) {
        const char *relative = path_below(tops.other, absolute);
        const char *counterpart = relative ? path_join(arena, tops.own, relative) : tops.own;
        if (path_is_folder(counterpart))
            return counterpart;
    }
    bool is_foreign = holds_header_of(tops.other_side, arena, absolute) &&
                      !holds_header_of(plan, arena, absolute);
    return is_foreign && !is_shared_root(absolute) ? NULL : folder;
}

static bool lies_in_project(const SidePlan *plan)
{
    const char *root = plan->project->root;
    bool is_inside = plan->headers.are_projects || !plan->headers.files.count;
    vec_each (header, &plan->headers.files)
        is_inside |= root && path_below(root, path_resolved(plan->arena, (*header)->path));
    return root && is_inside;
}

Strings own_include_dirs(const SidePlan *plan, const SidePlan *other)
{
    Arena *arena = plan->arena;
    const Project *project = plan->project;
    Tops tops = tops_of(plan, other);
    Strings folders = {0};
    vec_append(arena, &folders, &plan->request.include_dirs);
    vec_each (folder, &plan->settings->include_dirs) {
        const char *own = own_counterpart(plan, tops, *folder);
        if (own)
            vec_push(arena, &folders, own);
    }
    bool is_in_project = project->manifest->headers.include_dirs.count && lies_in_project(plan);
    vec_each (relative, &project->manifest->headers.include_dirs) {
        const char *folder = path_join(arena, project->root ? project->root : ".", *relative);
        const char *own = own_counterpart(plan, tops, folder);
        /* Another release's header must not pick up this tree's includes. */
        bool is_this_trees = own == folder && folder != *relative;
        if (own &&
            (is_in_project || (project->root && !is_this_trees) || path_is_absolute(*relative)))
            vec_push(arena, &folders, own);
    }
    return folders;
}

const char *tree_around(const SidePlan *plan, const char *folder)
{
    Arena *arena = plan->arena;
    folder = path_absolute(arena, folder);
    vec_each (package, &plan->request.package_folders)
        if (path_is_within(*package, folder))
            return *package;
    const char *known[] = {git_work_tree(arena, folder), plan->project->repository_root,
                           path_absolute(arena, ".")};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i] && !path_is_root(known[i]) && path_below(known[i], folder))
            return known[i];
    for (const char *above = folder; !path_is_root(above); above = path_parent(arena, above))
        if (same_string(path_name(above), "include"))
            return path_parent(arena, above);
    const char *parent = path_parent(arena, folder);
    return same_string(folder, known[0]) || path_is_root(parent) ? folder : parent;
}

Strings readable_folders(const SidePlan *plan)
{
    Arena *arena = plan->arena;
    Map trees = {0};
    vec_each (folder, &plan->headers.folders)
        map_add(arena, &trees, tree_around(plan, *folder), NULL);
    vec_each (file, &plan->headers.named)
        map_add(arena, &trees, tree_around(plan, path_parent(arena, (*file)->path)), NULL);
    vec_each (folder, &plan->headers.include_dirs)
        map_add(arena, &trees, tree_around(plan, *folder), NULL);
    vec_each (input, &plan->project->inputs)
        if ((*input)->is_explicit)
            map_add(arena, &trees, tree_around(plan, path_parent(arena, (*input)->path)), NULL);
    if (plan->project->root && !plan->request.package_folders.count)
        map_add(arena, &trees, plan->project->repository_root, NULL);
    return map_sorted_keys(arena, &trees);
}
