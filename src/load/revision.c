/* A side at a git revision is that revision's in everything, its manifest included. */
#include "side.h"

static Strings expected_files(const Loading *loading)
{
    Arena *arena = loading->arena;
    Strings paths = {0};
    vec_each (path, &loading->side->headers)
        vec_push(arena, &paths, path_resolved(arena, *path));
    vec_each (input, &loading->project->inputs)
        if (loading->project->root && !(*input)->provider)
            vec_push(arena, &paths, (*input)->path);
    return paths;
}

/* Today's stands in at a revision from before there was one. */
static const Manifest *manifest_at_revision(Loading *loading)
{
    const Manifest *today = loading->project->manifest;
    if (!today->path)
        return today;
    PathStatus status = tree_status(loading->tree, today->path, &loading->error);
    if (status == PATH_ABSENT)
        return today;
    const SourceFile *file =
        status == PATH_UNREADABLE ? NULL : tree_read(loading->tree, today->path, &loading->error);
    const Manifest *then = file ? manifest_parse(loading->tree, file, &loading->error) : NULL;
    if (!then)
        error_set(&loading->error, "at %s: %s", loading->side->revision, loading->error.message);
    return then;
}

static const char *root_at_revision(Arena *arena, const Project *today, const Manifest *then)
{
    if (!today->root || same_string(then->source_root, today->manifest->source_root))
        return today->root;
    return then->source_root ? path_join(arena, today->repository_root, then->source_root)
                             : then->folder;
}

bool enter_revision(Loading *loading)
{
    const Project *today = loading->project;
    const Side *side = loading->side;
    Strings expected = expected_files(loading);
    const char *inside = today->root ? today->root : ".";
    if (side->headers.count && expected.count)
        inside = expected.items[0];
    loading->tree->revision =
        git_tree_open(loading->arena, inside, side->revision, &expected, &loading->error);
    const Manifest *manifest = loading->tree->revision ? manifest_at_revision(loading) : NULL;
    if (!manifest)
        return false;
    loading->loaded->manifest = manifest;
    loading->project =
        project_open(loading->tree, manifest, root_at_revision(loading->arena, today, manifest),
                     NULL, &loading->error);
    return loading->project != NULL;
}
