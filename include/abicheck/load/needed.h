/* Finds a needed library where glibc's loader would. The environment and the loader's cache are not
 * consulted: `first_dirs` stands for LD_LIBRARY_PATH. */
#ifndef ABICHECK_LOAD_NEEDED_H
#define ABICHECK_LOAD_NEEDED_H

#include "abicheck/base/map.h"
#include "abicheck/model/library.h"

typedef struct LibrarySearch {
    Arena *arena;
    Strings first_dirs;  /* searched after RPATH and before RUNPATH */
    const char *sysroot; /* holds the system's folders and each absolute RPATH; may be NULL */
    bool first_dirs_beat_rpath;
    Map opened; /* path to Library, or to NULL: each file is read once */
} LibrarySearch;

typedef struct Dependency {
    const char *name;       /* as it is needed */
    const Library *library; /* NULL if no readable library for the processor was found */
    size_t needed_by;       /* the index of the first that needs it */
} Dependency;
typedef VEC(Dependency) Dependencies;

/* The ELF file `root`, then all that it needs at any depth, each once, in the order in which the
 * loader looks for a symbol. */
Dependencies find_dependencies(LibrarySearch *search, const Library *root);

#endif
