/* Files as a commit has them. git keeps the caller's configuration, but a hook's environment cannot
 * point it at another repository. Paths are absolute. */
#pragma once

#include "abicheck/base/map.h"
#include "abicheck/base/source_file.h"

typedef struct GitTree GitTree;

typedef enum GitKind { GIT_ABSENT, GIT_FILE, GIT_FOLDER, GIT_OUTSIDE } GitKind;

/* Where a path leads, once the commit's own links and submodules are followed. */
typedef struct GitPlace {
    GitKind kind;
    const char *path;
    GitTree *owner;     /* the repository or submodule that holds it */
    const char *object; /* its ID; NULL for the top of a repository */
} GitPlace;

/* The commit of the repository around `folder`. `REF...` is the merge base of REF and HEAD.
 * Fails if git, the repository or the revision is missing. */
GitTree *git_tree_open(Arena *arena, const char *folder, const char *revision, Error *error);
/* At the end of a run: waits for the processes that have served it. */
void git_finish(void);

/* The top of its work tree. */
const char *git_tree_folder(const GitTree *tree);

/* A submodule that is not checked out is an empty folder. */
bool git_tree_find(GitTree *tree, const char *path, GitPlace *place, Error *error);

/* The names in a GIT_FOLDER, sorted. */
bool git_list(const GitPlace *folder, Strings *names, Error *error);

/* A GIT_FILE. A failure means a broken checkout, and quotes git. `today` is the file of the work
 * tree at its path, or NULL; if that has not changed, the two share their text. */
SourceFile *git_read(const GitPlace *file, const SourceFile *today, Error *error);

/* Whether the path's removal is staged, as opposed to its not being checked out. */
bool git_removal_is_staged(const GitTree *tree, const char *path);

/* Whether today's index has the path. */
bool git_tracks(Arena *arena, const char *path);

/* The top of the work tree around `folder`, found without running git; NULL if there is none. */
const char *git_work_tree(Arena *arena, const char *folder);

/* The same, but for a submodule of the working folder's repository, that repository's. `folder`
 * itself if it is in none. */
const char *git_outer_work_tree(Arena *arena, const char *folder);

/* The submodules that a path has led into and that are not checked out: each folder to its commit.
 */
const Map *git_absent_submodules(const GitTree *tree);
/* The commit that today's index has for a submodule; NULL if it is none. */
const char *git_submodule_commit(Arena *arena, const char *path);

/* False if the checkout at `top` is surely not sparse. It does not run git. */
bool git_may_be_sparse(Arena *arena, const char *top);
/* Whether a sparse checkout keeps this file, or some below this folder, off the disk. */
bool git_leaves_out(GitTree *tree, const char *path);
