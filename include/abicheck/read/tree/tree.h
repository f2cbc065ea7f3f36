/* Where one side's files come from: the disk, or a git revision laid over it. Each file is read
 * once, by whatever names it is asked for. A tree belongs to one thread at a time. */
#pragma once

#include "abicheck/os/path.h"
#include "abicheck/read/git/git.h"

/* `(Tree){.arena = arena}` is the disk. */
typedef struct Tree {
    Arena *arena;
    GitTree *revision; /* stands in for everything in its work tree */
    GitTree *head;     /* stands in for what a sparse checkout leaves out; may be NULL */
    /* The disk, shared by the revisions that one thread reads, which it outlives. It is asked for
     * what lies outside their work tree, such as the system's headers. May be NULL. */
    struct Tree *lender;
    /* The disk that the revision is compared with, while one thread has both. May be NULL. */
    struct Tree *today;
    Map read_early;   /* as `files`: those that were read for a revision, and not yet asked for */
    bool is_closed;   /* has only the files that were put into it */
    bool has_overlay; /* a file was put into it */
    Map files;        /* by real path, to the SourceFile */
    Map real_folders; /* of the disk, by the names that they were asked for */
    Map real_paths;   /* what `tree_real_path` has answered */
    Map asked;        /* each path that was looked up, to its SourceFile or NULL */
    Strings
        borrowed; /* the files that `tree_include` took from the disk in place of the revision */
} Tree;

/* Sets `error` for PATH_UNREADABLE, and only then. */
PathStatus tree_status(Tree *tree, const char *path, Error *error);

/* Absolute, with the tree's own links followed. */
const char *tree_real_path(Tree *tree, const char *path);

/* The names in a folder, sorted. */
bool tree_list(Tree *tree, const char *folder, Strings *names, Error *error);

/* A file that has to be there. */
SourceFile *tree_read(Tree *tree, const char *path, Error *error);

/* A file that a search tries: NULL, with no error, if there is none. A revision lacks what a build
 * generates, so a file that git does not track today either is borrowed from the disk. */
SourceFile *tree_include(Tree *tree, const char *path, Error *error);

/* Whether a path lies in one of the absolute folders, and outside git's own files. A link may lead
 * out of them only to a file of its own ending, as those of a build system's sandbox do. */
bool tree_confines(Tree *tree, const Strings *folders, const char *path);
/* Whether each path that `tree` was asked for has the same text in `other`, or is absent in both.
 */
bool tree_agrees_with(Tree *tree, Tree *other);

/* From now on `file` stands in for the one at its path. */
void tree_put(Tree *tree, SourceFile *file);

/* A tree for another thread, with the same files in place of the disk's. It shares their text. */
Tree *tree_clone(Arena *arena, const Tree *tree);
