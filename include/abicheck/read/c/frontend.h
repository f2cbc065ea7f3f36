/* Reads C declarations, and the C++ around them, without a compiler.
 *
 * A missing include is tolerated: its types stay known by name only, and an #if on a macro that it
 * might define is undecided, so the declarations of every branch count as present. */
#pragma once

#include "abicheck/model/include_sources.h"
#include "abicheck/model/unit.h"
#include "abicheck/platform/target.h"
#include "abicheck/read/c/spellings.h"
#include "abicheck/read/c/standards.h"
#include "abicheck/read/tree/tree.h"

typedef VEC(SourceFile *) SourceFiles;

typedef struct FrontendOptions {
    const Target *target;
    bool is_cxx;
    const Standard *standard; /* may be NULL */
    bool use_system_headers;
    /* It reads one unit, and then frees its macros, tokens and scopes, which are most of its
     * memory. */
    bool reads_once;
    Strings include_dirs;
    Strings defines;          /* NAME or NAME=VALUE */
    Strings undefines;        /* names that no missing include defines */
    Strings ignored_includes; /* patterns of includes to treat as missing */
    Strings excluded_headers; /* patterns of headers that are not public, whoever includes them */
    /* Aliases and default arguments are not substituted, and <cstdio> is not read as <stdio.h>.
     * That is how a snapshot without FACT_CXX_DETAILS has its names. */
    bool keeps_names_as_written;
    /* A named constant has the value of its initializer, floats are computed as doubles, and every
     * string is narrow. That is how a snapshot without FACT_TYPED_CONSTANTS has its values. */
    bool ignores_constant_types;
    StandIns stand_ins;
    Mounts mounts;
    const char *sysroot; /* has the system's headers; NULL for this machine's */
    const char *export_macro;
    const char *beta_macro;
    Strings call_markers;  /* macros left unexpanded and recorded as calls */
    Strings watched_names; /* patterns: the names whose macros, calls and parse errors matter */
    Tree *tree;            /* where includes come from */
    /* May be NULL. An earlier front end that had it, for the same headers, can read no more. */
    Spellings *spellings;
    /* Absolute. A file outside these and the search path counts as missing, since a report quotes
     * what it cannot parse, and the file may hold a secret. */
    Strings readable_folders;
} FrontendOptions;

typedef struct ReadOptions {
    Strings defines;
    Strings folders;   /* of public headers; absolute */
    SourceFiles found; /* in them: public, but read only if a file includes them */
    /* For each file, whether an include that was missing before it bears on it. NULL: it does. */
    const bool *starts_in_doubt;
    SourceFiles only_cxx;   /* of those, the ones that are no part of a reading as C */
    SourceFiles unreadable; /* of those, the ones that get only digests */
    bool is_public;         /* the files are public headers: every declaration in them must parse */
    bool stays_in_scope;    /* later reads see its macros and types, as if it were included first */
    bool skip_includes;     /* treat all as missing, but for those already in scope */
    bool read_bodies;
    bool read_constants;
    bool find_dead_names;
} ReadOptions;

/* Whether an absolute folder is one that many projects share, such as /usr/include. */
bool is_shared_root(const char *folder);

/* A pattern is held against the file's name or, if it has a slash, against each tail of the path.
 */
bool is_excluded_header(const Strings *patterns, const char *path);

typedef struct Frontend Frontend;

/* Everything returned lives in `arena`. All units of one front end share one type graph. */
Frontend *frontend_new(Arena *arena, const FrontendOptions *options, Error *error);

/* Reads the files, in order, as one translation unit. After a failure the front end is spent. */
Unit *frontend_read(Frontend *frontend, SourceFile *const *files, size_t count,
                    const ReadOptions *options, Error *error);

/* Where it has looked for includes, besides the system's folders: before those, and after them. */
void frontend_folders(const Frontend *frontend, Strings *first, Strings *last);
/* Whether it would follow an #include to this file. */
bool frontend_may_read(const Frontend *frontend, const char *path);
