#include "abicheck/read/git/git.h"

#include "abicheck/os/path.h"
#include "abicheck/os/process.h"

static ProcessResult run_git(const GitTree *tree, const char *const *words, const Strings *paths)
{
    Strings arguments = {0};
    const char *const common[] = {"git", "-C", tree->folder, "--literal-pathspecs"};
    for (size_t i = 0; i < COUNT_OF(common); i++)
        vec_push(tree->arena, &arguments, common[i]);
    for (; *words; words++)
        vec_push(tree->arena, &arguments, *words);
    for (size_t i = 0; paths && i < paths->count; i++)
        vec_push(tree->arena, &arguments, paths->items[i]);
    ProcessResult result = run_process(tree->arena, &arguments, "GIT_");
    while (result.errors.length && is_blank(result.errors.data[result.errors.length - 1]))
        result.errors.data[--result.errors.length] = '\0';
    return result;
}

const char *git_work_tree(Arena *arena, const char *folder)
{
    for (folder = path_absolute(arena, folder);; folder = path_parent(arena, folder)) {
        if (path_exists(path_join(arena, folder, ".git")))
            return folder;
        if (!folder[1])
            return NULL;
    }
}

GitTree *git_tree_open(Arena *arena, const char *folder, const char *revision, const Strings *paths,
                       Error *error)
{
    GitTree *tree = NEW(arena, GitTree);
    *tree = (GitTree){.arena = arena, .folder = git_work_tree(arena, folder), .revision = revision};
    if (!tree->folder || revision[0] == '-' || strchr(revision, ':')) {
        if (tree->folder)
            error_set(error, "%s: is not a git revision", revision);
        else
            error_set(error, "%s is not in a git repository", folder);
        return NULL;
    }
    Strings relative = {0};
    vec_each (path, paths) {
        const char *below =
            same_string(*path, tree->folder) ? "." : path_below(tree->folder, *path);
        if (below)
            vec_push(arena, &relative, below);
    }
    if (!relative.count)
        return tree;
    ProcessResult listing =
        run_git(tree, (const char *[]){"ls-tree", "-r", "-z", "--name-only", revision, "--", NULL},
                &relative);
    if (listing.status != 0) {
        error_set(error, "git cannot list %s in %s: %s", revision, tree->folder,
                  text_string(&listing.errors));
        return NULL;
    }
    for (size_t at = 0; at < listing.output.length; at += strlen(listing.output.data + at) + 1)
        map_add(arena, &tree->files, path_join(arena, tree->folder, listing.output.data + at),
                NULL);
    return tree;
}

bool git_tree_has(const GitTree *tree, const char *path)
{
    return tree && map_has(&tree->files, path);
}

SourceFile *git_tree_read(const GitTree *tree, const char *path, Error *error)
{
    const char *relative = path_below(tree->folder, path);
    const char *object = arena_printf(tree->arena, "%s:%s", tree->revision, relative);
    ProcessResult blob = run_git(tree, (const char *[]){"cat-file", "-p", object, NULL}, NULL);
    if (blob.status != 0) {
        error_set(error,
                  "%s is tracked at %s but git cannot read it, so the checkout is broken: %s",
                  relative, tree->revision, text_string(&blob.errors));
        return NULL;
    }
    SourceFile *file = source_file_from(tree->arena, path_for_display(tree->arena, path),
                                        text_string(&blob.output), blob.output.length, error);
    if (file)
        file->revision = tree->revision;
    return file;
}

bool git_removal_is_staged(const GitTree *tree, const char *path)
{
    ProcessResult staged = run_git(
        tree,
        (const char *[]){"diff-index", "--cached", "--name-only", "--no-renames", "--diff-filter=D",
                         tree->revision, "--", path_below(tree->folder, path), NULL},
        NULL);
    return staged.status == 0 && staged.output.length;
}
