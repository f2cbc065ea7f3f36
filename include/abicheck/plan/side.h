/* What each side of a component is, and how it is read. Whatever no flag or manifest key states is
 * guessed here. A function that takes `plans` takes one side, or an old and a new one. */
#pragma once

#include "abicheck/plan/plan.h"
#include "abicheck/read/c/spellings.h"
#include "abicheck/read/c/survey.h"

typedef struct HeaderPlan {
    SourceFiles files;
    SourceFiles named;   /* those that were not just found in a folder */
    Strings named_paths; /* the files and folders that they came from, absolute */
    Strings folders;     /* those of them that are folders */
    bool are_projects;   /* the manifest named them */
    Omissions excluded;
    Strings unread;    /* in the folders, and not C: read as C++, or if another includes them */
    Strings untracked; /* named, and not in the revision */
    Strings sought;    /* where they were looked for */
    Strings include_dirs, defines, undefines;
    Language language; /* as it was stated */
    const Standard *standard;
    bool keeps_names_as_written; /* as the snapshot has them that they are compared with */
    bool ignores_constant_types; /* likewise */
} HeaderPlan;

typedef struct SidePlan {
    /* The caller's part. Two sides are read at once, so each has its own arena, tree and error. */
    Arena *arena;
    Tree *tree;
    Error *error;
    const Settings *settings;
    SideRequest request;
    /* What `plan_sides` finds. */
    Project *project; /* the settings', or what it was at the side's revision */
    const Manifest *manifest;
    const Library *library;
    const Abi *stored;              /* from a snapshot or a symbols file */
    Targets slices;                 /* of either, if it has several */
    const SourceFile *symbols_file; /* if the side is that */
    Remarks skipped_lines;          /* of that file */
    HeaderPlan headers;
    Spellings *spellings; /* that its readings share; may be NULL */
    Strings debug_dirs;
    const char *sysroot; /* NULL for this machine */
    const Target *target;
} SidePlan;

/* Whether the side can be read for that target. Headers alone can be for any. */
bool has_slice(const SidePlan *plan, const Target *target);

/* Opens each library and snapshot, and finds the headers. A failure is in that side's error. */
bool plan_sides(SidePlan *plans, size_t count);

/* Whether a revision and today's files have headers of the same names and text, and nothing else.
 * What those include may still differ. */
bool have_equal_headers(const SidePlan plans[2]);

/* One reading of a side's headers, as one unit. */
typedef struct HeaderView {
    Unit *unit;          /* NULL if there are no headers, or they cannot be read */
    const char *failure; /* why they cannot */
    Frontend *frontend;  /* with the headers in scope */
    SourceFiles entries; /* in the order in which they were read; they include the rest */
    Strings defines;     /* that the manifest gives for these files alone */
    Omissions omissions;
    Strings unread;
    struct FolderMap *folder_map; /* see `Survey` */
    bool is_cxx;
    const struct HeaderView *as_c; /* if they are valid C too, which declares some of the API */
} HeaderView;

/* In the language that is stated, or that their endings suggest. */
HeaderView read_first_view(const SidePlan *plan);
/* Reads them again as C++ where that shows more. `export_names` may hold NULLs. */
void settle_language(const SidePlan *plans, HeaderView *views, const CxxName *const *export_names,
                     size_t count);
/* The later standard that a side's library was built in, if its headers tell standards apart and
 * nothing states one. Else NULL. `compiled` may be NULL. */
const Standard *standard_of_build(const SidePlan *plan, const HeaderView *view,
                                  const Offers *offers, const Compiled *compiled);

/* A submodule that is not checked out cannot be read, so each side gets a digest of its commit. */
void digest_absent_submodules(const SidePlan plans[2], HeaderView views[2]);
/* For sources that are read without the headers. */
Frontend *empty_frontend(const Settings *settings, Tree *tree, Error *error);

/* Both sides get the same public names, so that a change of the manifest neither hides a symbol nor
 * looks like its removal. */
typedef struct PublicNames {
    Strings patterns;  /* none: every name */
    Strings misfits;   /* the manifest's, if they were dropped since they select nothing */
    Strings outsiders; /* the C names that `patterns` leave out */
    Strings unused;    /* the patterns of a project's own manifest that match nothing */
    Location where;    /* of that manifest */
} PublicNames;

PublicNames plan_public_names(const SidePlan *plans, const HeaderView *views, size_t count);
/* Fills `scopes` with how much of each side's C++ is to be read. */
void plan_cxx_scopes(const SidePlan *plans, const HeaderView *views, const Strings *public_names,
                     size_t count, CxxScope *scopes);
/* Whether it pays to inflate all the debug info while the headers are read. */
bool needs_most_debug_info(const SidePlan *plan);

/* The headers that are a needed library's, and their declarations. */
typedef struct ForeignHeaders {
    Strings paths, names;
} ForeignHeaders;

/* Takes those declarations out of `promised`. */
ForeignHeaders drop_foreign_promises(const SidePlan *plan, Map *promised);

typedef bool (*PathTest)(const char *path);
/* For a LinkRequest's `is_internal_header`. */
PathTest internal_header_test(const SidePlan *plan, const Map *promised);

typedef VEC(Provision) Provisions;
/* The needed libraries that now serve what the old side exported and the new one does not. */
Provisions find_provisions(const SidePlan *older, const SidePlan *newer,
                           const Strings *public_names);

/*
 * The imports of the side's library that none of its needed libraries defines, sorted. NULL if
 * those are not at hand to tell.
 */
const Strings *find_unbound_imports(const SidePlan *plan);

/* A side with all that has been read of it. */
typedef struct Side {
    SidePlan plan;
    HeaderView view;
    Evidence evidence;
    const Manifest *manifest; /* with the public names that applied */
    const Abi *abi;           /* at DEPTH_ABI */
    ForeignHeaders foreign;
    Remarks
        stranded; /* the old snapshot's names that are now only in headers left out on purpose */
    VEC(const struct Side *) other_slices; /* of a universal library */
} Side;

/* Refuses sides with which a run would pass although it compared nothing. */
bool require_substance(const Side *sides, size_t count);
/* Takes the names of headers that only the new side leaves out from the old one's ABI. */
bool set_aside_stranded_names(Side *older, Side *newer);
bool check_sysroot(const char *sysroot, Error *error); /* NULL passes */
