/* Files as a commit has them. git runs with no GIT_* variable, so that a hook's environment cannot
 * point it at another repository. Paths are absolute. */
#ifndef ABICHECK_READ_GIT_GIT_H
#define ABICHECK_READ_GIT_GIT_H

#include "abicheck/base/map.h"
#include "abicheck/base/source_file.h"

typedef struct GitTree {
    Arena *arena;
    const char *folder;
    const char *revision;

    Map files; /* those found under the paths asked for */
} GitTree;

/* Lists the files at or under `paths`. Fails if git, the repository or the revision is missing. */
GitTree *git_tree_open(Arena *arena, const char *folder, const char *revision, const Strings *paths,
                       Error *error);

bool git_tree_has(const GitTree *tree, const char *path);

/* For a path that the tree has. A failure means a broken checkout, and quotes git. */
SourceFile *git_tree_read(const GitTree *tree, const char *path, Error *error);

/* Whether the path's removal is staged, as opposed to its not being checked out. */
bool git_removal_is_staged(const GitTree *tree, const char *path);

/* The top of the work tree around `folder`, found without running git; NULL if there is none. */
const char *git_work_tree(Arena *arena, const char *folder);

#endif
