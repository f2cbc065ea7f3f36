/* The one way in. Every command gets its libraries, headers and snapshots here, so that each input
 * is read once, each guard holds for all commands, and whatever is passed over is reported. */
#ifndef ABICHECK_LOAD_LOAD_H
#define ABICHECK_LOAD_LOAD_H

#include "abicheck/load/project.h"
#include "abicheck/model/abi.h"
#include "abicheck/read/c/frontend.h"
#include "abicheck/report/report.h"

typedef VEC(Tree *) Trees;

/* What the loads of one run share. */
typedef struct Loader {
    Arena *arena;
    Report *report;
    Tree *disk;
    const Manifest *manifest;
    Project *project; /* the manifest's; needed for anything but a library's names */
    Strings include_dirs, defines, debug_dirs, excluded_headers;
    const char *sysroot;
    const Target *target; /* for headers that are compared with no library; NULL: the host */
    unsigned jobs;
    bool requires_all; /* what is passed over fails the run */
    bool has_checked_folders;
    Trees other_trees; /* of old sides */
} Loader;

/* Where a side's headers come from when it names none. */
typedef enum HeaderSearch {
    SEARCH_NOWHERE,
    SEARCH_PROJECT,
    SEARCH_PROJECT_THEN_PREFIX, /* else the manifest's installed headers, beside the library */
    SEARCH_AS_SNAPSHOT_DID,     /* the project, if the old side is a snapshot with headers */
} HeaderSearch;

/* Each includes those above it. */
typedef enum Depth {
    DEPTH_NAMES,          /* exports and declarations */
    DEPTH_DECLARED_TYPES, /* the compiled types of what the headers declare */
    DEPTH_PUBLIC_TYPES,   /* and of every other public export */
    DEPTH_ABI,            /* old versions of symbols and constants too, merged into an Abi */
} Depth;

/* What to do when the manifest's public names fit none of the side's. */
typedef enum Misfit {
    MISFIT_ALLOWED, /* as in a plugin */
    MISFIT_REFUSED,
    MISFIT_DROPS_NAMES, /* the manifest is about another library, so every name is public */
} Misfit;

/* What to load. At most one of `path`, `library` and `snapshot` is set. */
typedef struct Side {
    const char *path; /* a library, a snapshot, a header or a folder: its content decides */
    const char *library;
    const SourceFile *snapshot;
    Strings headers;        /* files or folders */
    Strings chosen_headers; /* if there are any, its folders stand for these alone */
    HeaderSearch search;
    Strings include_dirs, debug_dirs; /* for this side alone */
    Strings package_folders;          /* that its release was unpacked into */
    Strings library_dirs;             /* where the rest of its release lies */
    const char *revision; /* the git revision that has the side's files; NULL for the disk */
    Depth depth;
    Misfit misfit;
    const struct Loaded *wrapper; /* read the types of what this wrapper forwards to */
    bool is_one_of_many;          /* of a release, so it may export nothing */
    bool wants_locations;         /* of compiled types */
    bool is_beside_copies; /* copies and stubs will be read after the headers, in their scope */
} Side;

/* The Abi, and the evidence that it was made from. What a side lacks is NULL. */
typedef struct Loaded {
    const Abi *abi;           /* at DEPTH_ABI */
    const Manifest *manifest; /* with the public names that applied */
    const Library *library;
    const CxxName *export_names; /* demangled; NULL if that is yet to be done */
    const Compiled *compiled;
    const Unit *headers;
    Map promised; /* symbol to Declaration: what a client of the headers needs exported */
    Strings of_dependencies; /* what they declare for a needed library, and so is not promised */
    Strings sought;          /* where headers were looked for */
    Frontend *frontend;      /* with the headers in scope */
    bool is_cxx;
} Loaded;

bool load(Loader *loader, const Side *side, Loaded *loaded, Error *error);

/* An old and a new side, which it reads at the same time. */
bool load_pair(Loader *loader, const Side sides[2], Loaded loaded[2], Error *error);

/* Whether a load has read this file as text. */
bool loader_has_read(const Loader *loader, const char *path);

/* Whether a client of a public header needs the library to export this. */
bool is_promised(const Manifest *manifest, const Declaration *declaration);

#endif
