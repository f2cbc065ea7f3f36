/* Folders are listed as they are asked for, since a whole monorepo would take far longer than a
 * check. A path is then followed name by name, as the kernel would follow it in a checkout. */
#include "abicheck/read/git/git.h"

#include "command.h"
#include "objects.h"

#include "abicheck/os/path.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LINKS = 40 };

struct GitTree {
    Arena *arena;
    const char *folder;
    const char *revision;   /* as the user wrote it */
    const char *commit;     /* NULL for a submodule that is not checked out */
    Map *absent_submodules; /* the outermost tree's */
    Map left_out;           /* the paths that a sparse checkout is known to lack */
    Map submodules;         /* those that have been entered, by their folders */
    const GitObject *root;  /* NULL until it is asked for */
};

const char *git_work_tree(Arena *arena, const char *folder)
{
    for (folder = path_absolute(arena, folder);; folder = path_parent(arena, folder)) {
        if (path_exists(path_join(arena, folder, ".git")))
            return folder;
        if (same_string(folder, path_parent(arena, folder)))
            return NULL;
    }
}

/* `object` is NULL for the top. */
static const Map *listing_of(GitTree *tree, const char *object, Error *error)
{
    static const Map empty;
    if (!tree->commit)
        return &empty;
    if (!object && !tree->root)
        tree->root = git_object(tree->folder, arena_concat(tree->arena, tree->commit, "^{tree}"));
    const GitObject *folder = object ? git_object(tree->folder, object) : tree->root;
    if (folder)
        return &folder->entries;
    /* `cat-file --batch` gives no cause, so another command is run for its message. */
    ProcessResult answer =
        run_git(tree->arena, tree->folder,
                (const char *[]){"ls-tree", object ? object : tree->commit, NULL}, NULL);
    error_set(error, "git cannot list %s in %s: %s%s", tree->commit, tree->folder,
              text_string(&answer.errors), advice_if_shallow(tree->arena, tree->folder));
    return NULL;
}

static bool find_merge_base(GitTree *tree, Error *error)
{
    const char *branch =
        arena_substring(tree->arena, tree->revision, strlen(tree->revision) - strlen("..."));
    ProcessResult base = run_git(tree->arena, tree->folder,
                                 (const char *[]){"merge-base", branch, "HEAD", NULL}, NULL);
    tree->commit = first_line(tree->arena, &base);
    return base.status == 0 ||
           FAIL(error, "git finds no merge base of %s and HEAD in %s: %s%s", branch, tree->folder,
                base.errors.length ? base.errors.data : "they share no commit",
                advice_if_shallow(tree->arena, tree->folder));
}

GitTree *git_tree_open(Arena *arena, const char *folder, const char *revision, Error *error)
{
    GitTree *tree = NEW(arena, GitTree);
    *tree = (GitTree){.arena = arena,
                      .folder = git_work_tree(arena, folder),
                      .revision = revision,
                      .commit = revision,
                      .absent_submodules = NEW(arena, Map)};
    if (!tree->folder) {
        error_set(error, "%s is not in a git repository", folder);
        return NULL;
    }
    if (revision[0] == '-' || strpbrk(revision, ":\n")) {
        error_set(error, "%s: is not a git revision", revision);
        return NULL;
    }
    if (ends_with(revision, "...") && !find_merge_base(tree, error))
        return NULL;
    return listing_of(tree, NULL, error) ? tree : NULL;
}

const char *git_tree_folder(const GitTree *tree)
{
    return tree->folder;
}

static GitTree *enter_submodule(GitTree *outer, const char *commit, const char *folder)
{
    GitTree *submodule = MAP_SLOT(outer->arena, &outer->submodules, folder, GitTree);
    if (submodule->folder)
        return submodule;
    bool is_checked_out = path_exists(path_join(outer->arena, folder, ".git"));
    *submodule = (GitTree){.arena = outer->arena,
                           .folder = folder,
                           .revision = outer->revision,
                           .commit = is_checked_out ? commit : NULL,
                           .absent_submodules = outer->absent_submodules};
    if (!is_checked_out)
        map_add(outer->arena, outer->absent_submodules, folder, commit);
    return submodule;
}

static bool read_blob(const GitPlace *place, Text *bytes, Error *error)
{
    const GitTree *tree = place->owner;
    const GitObject *blob = git_object(tree->folder, place->object);
    if (blob) {
        *bytes = blob->content;
        return true;
    }
    ProcessResult answer = run_git(tree->arena, tree->folder,
                                   (const char *[]){"cat-file", "-p", place->object, NULL}, NULL);
    return FAIL(error, "%s is tracked at %s but git cannot read it, so the checkout is broken: %s",
                path_below(tree->folder, place->path), tree->revision, text_string(&answer.errors));
}

/* Follows `path` up to its first link or `..`. Sets `*rest` to the path that this leads to, or to
 * NULL if `place` is the end. */
static bool follow_to_link(GitTree *top, const char *path, GitPlace *place, const char **rest,
                           Error *error)
{
    Arena *arena = top->arena;
    const char *relative = same_string(path, top->folder) ? "" : path_below(top->folder, path);
    *rest = NULL;
    *place = (GitPlace){.kind = relative ? GIT_FOLDER : GIT_OUTSIDE,
                        .path = relative ? top->folder : path,
                        .owner = top};
    while (relative && *(relative += strspn(relative, "/"))) {
        const char *name = arena_substring(arena, relative, strcspn(relative, "/"));
        const char *folder = place->path;
        relative += strlen(name);
        if (place->kind != GIT_FOLDER) {
            place->kind = GIT_ABSENT;
            break;
        }
        if (same_string(name, "."))
            continue;
        if (same_string(name, "..")) {
            *rest = arena_printf(arena, "%s%s", path_parent(arena, folder), relative);
            break;
        }
        const Map *listing = listing_of(place->owner, place->object, error);
        if (!listing)
            return false;
        const GitEntry *entry = map_get(listing, name);
        place->path = path_join(arena, folder, name);
        if (!entry) {
            place->kind = GIT_ABSENT;
            break;
        }
        place->object = entry->object;
        if (entry->mode == MODE_LINK) {
            Text target;
            if (!read_blob(place, &target, error))
                return false;
            *rest = arena_printf(arena, "%s%s", path_join(arena, folder, text_string(&target)),
                                 relative);
            break;
        }
        if (entry->mode == MODE_SUBMODULE) {
            place->owner = enter_submodule(place->owner, entry->object, place->path);
            place->object = NULL;
        } else if (entry->mode != MODE_FOLDER) {
            place->kind = GIT_FILE;
        }
    }
    if (place->kind == GIT_ABSENT)
        place->path = arena_printf(arena, "%s%s", place->path, relative);
    return true;
}

bool git_tree_find(GitTree *tree, const char *path, GitPlace *place, Error *error)
{
    const char *rest = path;
    for (int turns = 0; rest; turns++) {
        if (turns > MOST_LINKS)
            return FAIL(error, "%s: too many levels of symbolic links at %s", path, tree->revision);
        if (!follow_to_link(tree, rest, place, &rest, error))
            return false;
    }
    return true;
}

bool git_list(const GitPlace *folder, Strings *names, Error *error)
{
    const Map *listing = listing_of(folder->owner, folder->object, error);
    if (listing)
        *names = map_sorted_keys(folder->owner->arena, listing);
    return listing != NULL;
}

SourceFile *git_read(const GitPlace *file, const SourceFile *today, Error *error)
{
    Arena *arena = file->owner->arena;
    Text bytes;
    if (today && git_blob_is(file->owner->folder, file->object, today))
        bytes = (Text){.data = (char *)today->text, .length = today->size};
    else if (!read_blob(file, &bytes, error))
        return NULL;
    SourceFile *source = source_file_from(arena, path_for_display(arena, file->path),
                                          text_string(&bytes), bytes.length, error);
    if (source) {
        source->revision = file->owner->revision;
        source->real_path = file->path;
    }
    return source;
}

bool git_removal_is_staged(const GitTree *tree, const char *path)
{
    ProcessResult staged = run_git(tree->arena, tree->folder,
                                   (const char *[]){"diff-index", "--cached", "--name-only",
                                                    "--no-renames", "--diff-filter=D", tree->commit,
                                                    "--", path_below(tree->folder, path), NULL},
                                   NULL);
    return staged.status == 0 && staged.output.length;
}

bool git_tracks(Arena *arena, const char *path)
{
    const char *top = git_work_tree(arena, path_parent(arena, path));
    if (!top)
        return false;
    ProcessResult listed =
        run_git(arena, top, (const char *[]){"ls-files", "--", path_below(top, path), NULL}, NULL);
    return listed.status == 0 && listed.output.length;
}

const Map *git_absent_submodules(const GitTree *tree)
{
    return tree->absent_submodules;
}

const char *git_submodule_commit(Arena *arena, const char *path)
{
    const char *top = git_work_tree(arena, path_parent(arena, path));
    ProcessResult listed = run_git(
        arena, top, (const char *[]){"ls-files", "-s", "--", path_below(top, path), NULL}, NULL);
    /* "MODE OBJECT STAGE\tPATH" */
    Strings words = split_string(arena, first_line(arena, &listed), " \t");
    return words.count > 1 && strtoul(words.items[0], NULL, 8) == MODE_SUBMODULE ? words.items[1]
                                                                                 : NULL;
}

const char *git_outer_work_tree(Arena *arena, const char *folder)
{
    const char *own = git_work_tree(arena, ".");
    const char *top = git_work_tree(arena, folder);
    while (top && own && path_below(own, top) && git_submodule_commit(arena, top))
        top = git_work_tree(arena, path_parent(arena, top));
    return top ? top : folder;
}

bool git_may_be_sparse(Arena *arena, const char *top)
{
    const char *git = path_join(arena, top, ".git");
    return !path_is_folder(git) || path_exists(path_join(arena, git, "info/sparse-checkout"));
}

bool git_leaves_out(GitTree *tree, const char *path)
{
    Arena *arena = tree->arena;
    if (map_has(&tree->left_out, path))
        return true;
    ProcessResult listed = run_git(
        arena, tree->folder,
        (const char *[]){"ls-files", "-t", "-z", "--", path_below(tree->folder, path), NULL}, NULL);
    for (size_t at = 0; at < listed.output.length; at += strlen(listed.output.data + at) + 1) {
        const char *line = listed.output.data + at;
        const char *file =
            starts_with(line, "S ") ? path_join(arena, tree->folder, line + 2) : NULL;
        while (file && map_add(arena, &tree->left_out, file, NULL) && !same_string(file, path))
            file = path_parent(arena, file);
    }
    return map_has(&tree->left_out, path);
}
