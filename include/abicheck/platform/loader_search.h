/* Finds a needed library where glibc's or musl's loader would. The environment is not consulted:
 * `first_dirs` stands for LD_LIBRARY_PATH. The folders of ld.so.conf stand for the cache that is
 * made of them.
 */
#pragma once

#include "abicheck/model/library.h"

typedef struct LibrarySearch {
    Arena *arena;
    const Library *(*open)(const char *path, Error *error);
    Strings first_dirs;  /* searched after RPATH and before RUNPATH */
    const char *sysroot; /* holds the system's folders and each absolute RPATH; may be NULL */
    bool first_dirs_beat_rpath;
    Map opened;    /* by path: each file is read once */
    Map variants;  /* by folder: the Strings of its folders for newer processors, and itself */
    Map in_system; /* by target and name: what the system's folders hold */
    const Strings *configured_dirs; /* once they have been read */
} LibrarySearch;

typedef struct Dependency {
    const char *name;       /* as it is needed */
    const char *path;       /* where it was found; NULL if nowhere */
    const Library *library; /* NULL unless that file can be loaded */
    const char *fault;      /* why it cannot */
    size_t needed_by;       /* the index of the first that needs it */
    bool is_from_system;    /* no run path, and none of the `first_dirs`, leads to it */
    bool is_filtee;         /* it is searched before the one that needs it */
} Dependency;
typedef VEC(Dependency) Dependencies;

/* The ELF file `root`, then all that it needs at any depth, each once, in the order in which the
 * loader looks for a symbol. */
Dependencies find_dependencies(LibrarySearch *search, const Library *root);

/* The strong imports of the first of `objects` that none of those at hand defines, by name. */
Map unbound_imports(Arena *arena, const Dependencies *objects);

bool are_all_at_hand(const Dependencies *objects);

/* Whether musl's loader is the one that loads it. That ignores symbol versions and filters. */
bool is_for_musl(const Library *root);

/* The loader that the program names. Its `name` is NULL if there is none. */
Dependency find_interpreter(LibrarySearch *search, const Library *program);

/* Where the file at `path` really is: links below the sysroot stay below it. */
const char *real_path_in_sysroot(const LibrarySearch *search, const char *path);
