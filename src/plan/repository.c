/*
 * Finds the projects of a repository: the folders with a manifest that `projects` matches, and
 * those that `project_manifests` describes. Each then gets the others' header folders as mounts, so
 * that <ink/ink.h> finds third_party/ink/include/ink.h, and no installed copy.
 */
#include "abicheck/plan/repository.h"

#include "abicheck/base/path.h"
#include "abicheck/model/file_kinds.h"
#include "abicheck/os/path.h"

typedef VEC(Subproject) Subprojects;

/* The folders that a pattern's `parts` lead to. */
static void add_matches(Tree *tree, const char *folder, Strings parts, Strings *folders)
{
    Arena *arena = tree->arena;
    if (tree_status(tree, folder, &(Error){0}) != PATH_FOLDER)
        return;
    if (!parts.count) {
        vec_push(arena, folders, path_absolute(arena, folder));
        return;
    }
    const char *part = parts.items[0];
    Strings rest = {parts.items + 1, parts.count - 1, 0};
    Strings names = {0};
    if (strpbrk(part, "*?["))
        tree_list(tree, folder, &names, &(Error){0});
    else
        add_matches(tree, path_join(arena, folder, part), rest, folders);
    vec_each (name, &names)
        if (matches_pattern(part, *name) && !same_string(*name, ".git"))
            add_matches(tree, path_join(arena, folder, *name), rest, folders);
}

static bool has_public_header(const Manifest *manifest)
{
    vec_each (artifact, &manifest->artifacts)
        if (artifact->role == ROLE_PUBLIC_HEADER)
            return true;
    return false;
}

/* A manifest in the project's folder outranks one that the repository's manifest has for it. */
static bool find_manifests(Tree *tree, const Manifest *whole, const char *top, Map *by_root,
                           Error *error)
{
    Arena *arena = tree->arena;
    Strings folders = {0};
    vec_each (text, &whole->project_manifests) {
        const Manifest *manifest = manifest_of_project(tree, text, error);
        if (!manifest)
            return false;
        const char *root = path_absolute(arena, path_join(arena, top, manifest->source_root));
        if (tree_status(tree, root, &(Error){0}) == PATH_FOLDER) {
            map_put(arena, by_root, root, manifest);
            vec_push(arena, &folders, root);
        }
    }
    vec_each (pattern, &whole->projects)
        add_matches(tree, top, split_string(arena, *pattern, "/"), &folders);
    vec_each (folder, &folders) {
        const char *path = path_for_display(arena, path_join(arena, *folder, MANIFEST_FILE));
        if (same_string(*folder, top) || tree_status(tree, path, &(Error){0}) == PATH_ABSENT)
            continue;
        const SourceFile *file = tree_read(tree, path, error);
        const Manifest *manifest = file ? manifest_parse(tree, file, error) : NULL;
        if (!manifest)
            return false;
        if (has_projects(manifest))
            return FAIL(error, "%s: projects do not nest; move these to the `projects` of %s", path,
                        location_text(arena, whole->where));
        map_put(arena, by_root, *folder, manifest);
    }
    return true;
}

static bool list_projects(Tree *tree, const Manifest *whole, const char *top, Subprojects *projects,
                          Error *error)
{
    Arena *arena = tree->arena;
    Map by_root = {0};
    Map uses = {0};
    if (!find_manifests(tree, whole, top, &by_root, error))
        return false;
    Strings roots = map_sorted_keys(arena, &by_root);
    vec_each (root, &roots) {
        const Manifest *manifest = map_get(&by_root, *root);
        const char *name = manifest->name ? manifest->name : path_name(*root);
        map_count_up(arena, &uses, name);
        vec_push(arena, projects, (Subproject){name, *root, manifest});
    }
    vec_each (project, projects)
        if (map_number(&uses, project->name) > 1)
            project->name = same_string(top, project->root) ? "." : path_below(top, project->root);
    return true;
}

static void add_mount(Arena *arena, Mounts *mounts, Mount mount)
{
    vec_each (known, mounts)
        if (same_string(known->prefix, mount.prefix) && same_string(known->folder, mount.folder))
            return;
    vec_push(arena, mounts, mount);
}

/* `include/box.h` may be installed as `box/box.h`, and `include/box/box.h` is. */
static void add_mounts(Arena *arena, const Subproject *project, bool are_prefixed, Mounts *mounts)
{
    const Manifest *manifest = project->manifest;
    const char *installed = manifest->headers.installed_folder;
    Strings folders = {0};
    vec_append(arena, &folders, &manifest->headers.include_dirs);
    vec_each (artifact, &manifest->artifacts)
        if (artifact->role == ROLE_PUBLIC_HEADER)
            vec_push(arena, &folders,
                     header_kind(artifact->path) ? path_parent(arena, artifact->path)
                                                 : artifact->path);
    vec_each (relative, &folders) {
        const char *folder = path_absolute(arena, path_join(arena, project->root, *relative));
        if (!are_prefixed)
            add_mount(arena, mounts, (Mount){"", folder});
        else if (installed)
            add_mount(arena, mounts, (Mount){arena_concat(arena, installed, "/"), folder});
    }
}

/* The sides share one list, in which a folder that a side lacks finds nothing. */
static void introduce_projects(Arena *arena, const Manifest *whole, Subprojects *today,
                               const Subprojects *earlier)
{
    Mounts mounts = {0};
    StandIns stand_ins = {0};
    for (int are_prefixed = 1; are_prefixed >= 0; are_prefixed--) {
        vec_each (project, today)
            add_mounts(arena, project, are_prefixed, &mounts);
        vec_each (project, earlier)
            add_mounts(arena, project, are_prefixed, &mounts);
    }
    vec_each (project, today)
        vec_append(arena, &stand_ins, &project->manifest->headers.stand_ins);
    vec_append(arena, &stand_ins, &whole->headers.stand_ins);
    vec_each (project, today) {
        Manifest *manifest = arena_clone(arena, project->manifest, sizeof *manifest);
        manifest->headers.mounts = mounts;
        manifest->headers.stand_ins = (StandIns){0};
        vec_append(arena, &manifest->headers.stand_ins, &project->manifest->headers.stand_ins);
        vec_append(arena, &manifest->headers.stand_ins, &stand_ins);
        project->manifest = manifest;
    }
}

/* The disk, and what a sparse checkout keeps off it. */
static Tree *whole_checkout(Arena *arena, const char *folder)
{
    Tree *tree = arena_clone(arena, &(Tree){.arena = arena}, sizeof *tree);
    const char *top = git_work_tree(arena, folder);
    if (top && git_may_be_sparse(arena, top))
        tree->head = git_tree_open(arena, top, "HEAD", &(Error){0});
    return tree;
}

/* Today's manifest stands in at a revision from before there was one. */
static bool list_earlier_projects(const Project *whole, const char *revision, Tree *tree,
                                  Subprojects *projects, Error *error)
{
    const Manifest *manifest = whole->manifest;
    if (!(tree->revision = git_tree_open(tree->arena, whole->root, revision, error)))
        return false;
    if (manifest->path && tree_status(tree, manifest->path, &(Error){0}) == PATH_FILE) {
        const SourceFile *file = tree_read(tree, manifest->path, error);
        const Manifest *then = file ? manifest_parse(tree, file, error) : NULL;
        manifest = then && !has_projects(then) ? manifest : then;
    }
    return (manifest && list_projects(tree, manifest, whole->root, projects, error)) ||
           FAIL(error, "at %s: %s", revision, error->message);
}

/* By its folder or, if that has moved, by its name. */
static const Subproject *counterpart_in(const Subprojects *others, const Subproject *project)
{
    const Subproject *namesake = NULL;
    vec_each (other, others) {
        if (same_string(other->root, project->root))
            return other;
        namesake = same_string(other->name, project->name) ? other : namesake;
    }
    return namesake;
}

bool plan_projects(const Settings *settings, const char *revision, Plan *plan, Error *error)
{
    const Project *whole = settings->project;
    Arena *arena = whole->arena;
    Subprojects today = {0};
    Subprojects earlier = {0};
    Tree *then = arena_clone(arena, &(Tree){.arena = arena}, sizeof *then);
    if (!whole->root)
        return FAIL(error,
                    "%s describes a repository, and the working folder is not in one; run this in "
                    "its checkout, or give --source-root",
                    location_text(arena, whole->manifest->where));
    if (!list_projects(whole_checkout(arena, whole->root), whole->manifest, whole->root, &today,
                       error) ||
        (revision && !list_earlier_projects(whole, revision, then, &earlier, error)))
        return false;
    introduce_projects(arena, whole->manifest, &today, &earlier);

    *plan = (Plan){.kind = PLAN_OF_PROJECTS};
    vec_each (project, &today) {
        const Subproject *older = counterpart_in(&earlier, project);
        /* It may have been there before it had a manifest. */
        if (!older && revision && tree_status(then, project->root, &(Error){0}) == PATH_FOLDER)
            older = project;
        vec_push(
            arena, &plan->components,
            (Component){
                project->name,
                .projects = {older && has_public_header(older->manifest) ? older : NULL, project},
                .is_left_out = !path_exists(project->root)});
    }
    vec_each (project, &earlier)
        if (!counterpart_in(&today, project) && has_public_header(project->manifest))
            vec_push(arena, &plan->components, (Component){project->name, .projects = {project}});
    return plan->components.count ||
           FAIL(error,
                "%s: no folder that `projects` matches has an " MANIFEST_FILE
                "; correct the patterns, or run `abicheck init` in each project",
                location_text(arena, whole->manifest->where));
}

/*
 * The innermost one that the working folder is in. One at the repository's `top` does not count,
 * or no folder would be left from which to check them all.
 */
static const Subproject *working_project(Arena *arena, const Subprojects *projects, const char *top)
{
    const char *folder = path_resolved(arena, ".");
    const Subproject *innermost = NULL;
    vec_each (project, projects)
        if (path_is_within(project->root, folder) && !same_string(project->root, top))
            innermost = project; /* they are sorted by their roots */
    return innermost;
}

/*
 * Takes the first built-in repository that describes a project here. The default manifest's project
 * does not count: a tree with only that one is no repository of projects.
 */
static bool use_builtin_repository(Tree *disk, const Manifest **chosen, Error *error)
{
    Arena *arena = disk->arena;
    const char *top = git_work_tree(arena, ".");
    Strings names = top ? repository_manifest_names(arena) : (Strings){0};
    vec_each (name, &names) {
        Subprojects projects = {0};
        const Manifest *whole = manifest_load(disk, *name, error);
        if (!whole || !list_projects(whole_checkout(arena, top), whole, top, &projects, error))
            return false;
        size_t described = 0;
        vec_each (project, &projects)
            described += !project->manifest->path &&
                         !same_string(project->manifest->extends, manifest_default_name());
        if (!described)
            continue;
        introduce_projects(arena, whole, &projects, &(Subprojects){0});
        const Subproject *inside = working_project(arena, &projects, top);
        if (inside || !*chosen)
            *chosen = inside ? inside->manifest : whole;
        break;
    }
    return true;
}

bool manifest_in_repository(Tree *disk, const Manifest **own, Error *error)
{
    Arena *arena = disk->arena;
    const Manifest *whole = *own;
    if (whole && !has_projects(whole)) {
        const char *top = whole->folder ? git_work_tree(arena, whole->folder) : NULL;
        const char *path = top && path_below(top, whole->folder)
                               ? manifest_find(arena, path_parent(arena, whole->folder))
                               : NULL;
        /* A manifest further up may be about something else, and its faults are not this project's.
         */
        whole = path ? manifest_load(disk, path, &(Error){0}) : NULL;
        if (!whole || !has_projects(whole))
            return !top || !path_below(top, (*own)->folder) ||
                   !same_string(path_name((*own)->path), MANIFEST_FILE) ||
                   use_builtin_repository(disk, own, error);
    }
    if (!whole)
        return use_builtin_repository(disk, own, error);
    Subprojects projects = {0};
    if (!list_projects(whole_checkout(arena, whole->folder), whole, whole->folder, &projects,
                       error))
        return false;
    introduce_projects(arena, whole, &projects, &(Subprojects){0});
    const Subproject *inside = working_project(arena, &projects, whole->folder);
    *own = inside ? inside->manifest : *own;
    return true;
}
