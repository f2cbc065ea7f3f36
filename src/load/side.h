/* One side on its way through `load`, and the steps that take it there. */
#ifndef ABICHECK_LOAD_SIDE_H
#define ABICHECK_LOAD_SIDE_H

#include "abicheck/load/load.h"
#include "abicheck/load/offers.h"
#include "abicheck/os/worker.h"
#include "abicheck/read/c/survey.h"

/* How much of a library's C++ is read. */
typedef enum CxxScope {
    CXX_SCOPE_NONE,
    CXX_SCOPE_INTERFACES, /* the abstract classes that its C functions hand out */
    CXX_SCOPE_WHOLE
} CxxScope;

typedef struct Loading {
    const Loader *loader;
    const Side *side;
    const struct Loading *other; /* the side that it is compared with, or NULL */
    const char *side_name;       /* "old ", "new " or "" */
    Loaded *loaded;
    Arena *arena; /* with the tree and the error, this side's own while two are read at once */
    Tree *tree;
    Error error;
    Project *project;               /* the loader's, or what it was at the side's revision */
    const SourceFile *symbols_file; /* if the side is that */
    SourceFiles headers;
    Strings named_paths; /* the files and folders that `headers` came from, absolute */
    Strings folders;     /* those of them that are folders */
    SourceFiles named;   /* the headers that were not just found in a folder */
    Omissions omissions;
    Remarks
        stranded; /* the old snapshot's names that are now only in headers left out on purpose */
    Strings dependency_headers;
    bool has_project_headers;
    Strings unread;    /* headers in its folders that are read only if another includes them */
    Strings untracked; /* named headers that the revision lacks */
    Strings include_dirs;
    const Target *target;
    Symbols old_symbols;  /* that the old library exported */
    Map once_declared;    /* symbols that the old headers declared */
    const Map *revealed;  /* records that old clients could see into */
    Worker *early_worker; /* has the library's debug info open, and waits to be asked */
    CxxScope cxx_scope;
    Offers offers;
    bool is_cxx; /* its `.h` files have turned out to be */
    unsigned jobs;
} Loading;

/* Each step sets `loading->error` when it fails. */

/* open.c: opens the library or snapshot, and finds the header files. */
bool open_side(Loading *loading);

/* symbols_side.c: after both sides are open. */
bool read_symbols_side(Loading *loading);

/* revision.c: puts the revision's files, and its manifest, in place of today's. */
bool enter_revision(Loading *loading);

/* header_files.c: a folder stands for the headers in and below it. */
bool add_header_path(Loading *loading, const char *path);
bool find_project_headers(Loading *loading);
bool find_installed_headers(Loading *loading);

/* Of the flags and the manifest. */
Strings excluded_headers(const Loading *loading);

/* include_dirs.c: after both sides are open. */
Strings own_include_dirs(const Loading *loading);
/* The trees that its headers and include folders lie in. */
Strings readable_folders(const Loading *loading);
const char *tree_around(const Loading *loading, const char *folder);

/* headers.c */
FrontendOptions frontend_options_of(const Loading *loading);
bool parse_headers(Loading *loading);
const char *sysroot_of(const Loading *loading); /* NULL for this machine */
/* How an unreadable header is passed over. It has no path and no line, since snapshots keep it. */
const char *left_out_remark(Arena *arena, const Omission *omission);
Map promises_of(Arena *arena, const Manifest *manifest, const Unit *unit);

/* language.c: after the headers have been parsed, or have failed to. */
/* Whether a folder's library has no C function, so that a reading as C would be wasted. */
bool is_plainly_cxx(const Loading *loading);
void settle_language(Loading *sides, size_t count);

/* unscoped.c */
void drop_outline(Arena *arena, Unit *unit);

/* scope.c: which names are public. After the headers are parsed. */
bool require_public_export(Loading *loading);
void settle_scope(Loading *sides, size_t count);

/* dependencies.c: after the scope is settled. */
void drop_dependency_promises(Loading *loading);

/* left_out.c: once both sides have their Abi. */
bool set_aside_left_out(Loading *old, Loading *new);

/* compiled.c. The first step comes before the headers are parsed, and the others after. */
void start_reading_types(Loading *loading);
bool is_in_abi(const Manifest *manifest, const Symbol *symbol);
bool read_types(Loading *loading);
const Compiled *read_types_of(Loading *loading, const Library *library, const bool *wanted);

/* moved.c: old symbols that the new side's needed libraries now serve. */
Symbols exported_symbols(Arena *arena, const Loaded *loaded);
/* Replaces the library and its types by ones that have those too. */
bool add_moved_exports(Loading *loading, const Library **library, const Compiled **compiled);
/* For a snapshot. They get no types, since its own have no place for compiled ones. */
void add_moved_entries(Loading *loading);

/* cxx_scope.c: after the headers are parsed. */
void settle_cxx_scope(Loading *sides, size_t count);
/* For the export at `index`, of which the headers tell whether they offer it. */
bool wants_offered_type(const Loading *loading, size_t index);
bool wants_cxx_type(const Loading *loading, const Symbol *symbol);

/* cxx_entries.c: after `abi` is assembled. */
bool complete_cxx_entries(Loading *loading, Abi *abi, const Library *library,
                          const Compiled *compiled);

/* guards.c: refuses what would make a run pass with nothing compared. */
bool check_sysroot(const char *sysroot, Error *error); /* NULL passes */
bool check_folders(Loader *loader, const Side *sides, size_t count, Error *error);
bool require_substance(Loading *sides, size_t count);

/* passed_over.c */
void report_passed_over(const Loading *loading);

#endif
