/*
 * Finds where a manifest's paths start. Without `source_root` that is the manifest's folder. With
 * one, such as projects/box, each folder from the working one upwards is tried as the repository
 * (it has projects/box/FILE, on disk or in git) and as the project (it has FILE).
 */
#include "steps.h"

static Strings own_paths(Arena *arena, const Manifest *manifest, const char *root)
{
    Strings paths = {0};
    vec_each (artifact, &manifest->artifacts)
        vec_push(arena, &paths, path_join(arena, root, artifact->path));
    vec_each (registry, &manifest->ids)
        vec_push(arena, &paths, path_join(arena, root, registry->path));
    return paths;
}

static bool holds_project(Arena *arena, const Manifest *manifest, const char *root)
{
    Strings paths = own_paths(arena, manifest, root);
    Error ignored;
    vec_each (path, &paths)
        if (path_status(*path, &ignored) != PATH_ABSENT)
            return true;
    return false;
}

static bool holds_provider(Arena *arena, const Manifest *manifest, const char *repository)
{
    vec_each (provider, &manifest->providers)
        if (path_is_folder(path_join(arena, repository, provider->path)))
            return true;
    return false;
}

static bool tracks_project(Arena *arena, const Manifest *manifest, const char *repository,
                           const char *root)
{
    Error ignored;
    Strings paths = own_paths(arena, manifest, root);
    GitTree *head = git_tree_open(arena, repository, "HEAD", &ignored);
    GitPlace place;
    vec_each (path, &paths)
        if (head && git_tree_find(head, path_absolute(arena, *path), &place, &ignored) &&
            (place.kind == GIT_FILE || place.kind == GIT_FOLDER))
            return true;
    return false;
}

const char *find_source_root(Arena *arena, const Manifest *manifest)
{
    if (!manifest->source_root)
        return manifest->folder || !has_projects(manifest) ? manifest->folder
                                                           : git_work_tree(arena, ".");
    for (const char *folder = path_absolute(arena, ".");; folder = path_parent(arena, folder)) {
        const char *below = path_absolute(arena, path_join(arena, folder, manifest->source_root));
        if (holds_project(arena, manifest, below) || holds_provider(arena, manifest, folder))
            return below;
        if (holds_project(arena, manifest, folder))
            return folder;
        if (path_exists(path_join(arena, folder, ".git")) &&
            tracks_project(arena, manifest, folder, below))
            return below;
        if (path_is_root(folder))
            break;
    }
    /* A manifest file may be named from anywhere; it lies at the repository's root or the
     * project's. */
    const char *beside =
        manifest->folder ? path_join(arena, manifest->folder, manifest->source_root) : NULL;
    if (beside && holds_project(arena, manifest, beside))
        return path_absolute(arena, beside);
    return beside && holds_project(arena, manifest, manifest->folder) ? manifest->folder : NULL;
}

const char *repository_root_of(Arena *arena, const Manifest *manifest, const char *source_root)
{
    Strings parts = split_string(arena, manifest->source_root ? manifest->source_root : "", "/");
    vec_each (part, &parts)
        if (!same_string(*part, "."))
            source_root = path_parent(arena, source_root);
    return source_root;
}
