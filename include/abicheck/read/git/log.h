/* A repository's tags and commits. `top` is its work tree. */
#pragma once

#include "abicheck/base/error.h"
#include "abicheck/base/vec.h"

typedef struct GitTag {
    const char *name;
    const char *date; /* as 2031-02-01 */
} GitTag;
typedef VEC(GitTag) GitTags;

bool git_tags(Arena *arena, const char *top, GitTags *tags, Error *error);

typedef struct GitCommit {
    const char *id, *title;
    const char *patch; /* of the paths that were asked for; empty for a merge */
    Indexes parents;   /* the nearest ancestors that are in the same list */
} GitCommit;
typedef VEC(GitCommit) GitCommits;

/* Those after `from` and up to `to` that touch the paths, and the merges that join them, each after
 * its parents. None if git fails. */
GitCommits git_commits(Arena *arena, const char *top, const char *from, const char *to,
                       const Strings *paths);
