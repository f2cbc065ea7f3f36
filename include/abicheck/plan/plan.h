/* What a run is to read. A Plan lists components, and each of those asks for one side or two. */
#pragma once

#include "abicheck/link/link.h"
#include "abicheck/plan/project.h"
#include "abicheck/platform/target.h"
#include "abicheck/read/c/standards.h"

/* What the flags say, for every side. They come before the manifest. */
typedef struct Settings {
    const Manifest *manifest;
    Project *project; /* the manifest's; needed for anything but a library's names */
    Strings include_dirs, defines, undefines, debug_dirs, excluded_headers;
    const char *sysroot;
    const char *compiler; /* describes C++ headers; may be NULL */
    const char *scratch;  /* the folder that it works in */
    Language language;
    const Standard *standard; /* may be NULL */
    const Target *target;     /* for headers that are compared with no library; NULL: the host */
    Strings targets;          /* as the flags name them, that one among them */
} Settings;

/* Where a side's headers come from when it names none. */
typedef enum HeaderSearch {
    SEARCH_NOWHERE,
    SEARCH_PROJECT,
    SEARCH_PROJECT_THEN_PREFIX, /* else the manifest's installed headers, beside the library */
    SEARCH_AS_SNAPSHOT_DID,     /* the project, if the old side is a snapshot with headers */
} HeaderSearch;

/* What to do when the manifest's public names fit none of the side's. */
typedef enum Misfit {
    MISFIT_ALLOWED, /* as in a plugin */
    MISFIT_REFUSED,
    MISFIT_DROPS_NAMES, /* the manifest is about another library, so every name is public */
} Misfit;

/* One of a repository's projects. */
typedef struct Subproject {
    const char *name;
    const char *root; /* absolute */
    const Manifest *manifest;
} Subproject;

/* One side, as it was named. At most one of `path`, `library` and `snapshot` is set. */
typedef struct SideRequest {
    const char *path; /* a library, a snapshot, a header or a folder: its content decides */
    const char *library;
    const SourceFile *snapshot;
    Strings headers; /* files or folders */
    HeaderSearch search;
    Strings include_dirs, debug_dirs; /* for this side alone */
    const char *revision;      /* the git revision that has the side's files; NULL for the disk */
    const Subproject *project; /* what it was at that revision, if that is known */
    const Standard *standard;  /* that its library has turned out to be built in; may be NULL */
    const Target *slice;       /* of a universal library; NULL for the first that both sides have */
    Depth depth;
    Misfit misfit;
    const Evidence *wrapper; /* read the types of what this wrapper forwards to */
    bool wants_locations;    /* of compiled types */
    bool is_beside_copies;   /* copies and stubs will be read after the headers, in their scope */
    /* In a release. */
    Strings chosen_headers;  /* if there are any, its folders stand for these alone */
    Strings library_dirs;    /* where the rest of the release lies */
    Strings package_folders; /* that it was unpacked into */
    bool is_one_of_many;     /* so it may export nothing */
} SideRequest;

/* A library, a plugin, or a program that plugins call. */
typedef struct Binary {
    const char *path;       /* on the disk */
    const char *place;      /* in its package */
    const Library *library; /* NULL if it cannot be read */
    const char *fault;      /* why not */
    const char *file;       /* its real path, which its other names share */
    const char *inner;      /* its place without a tarball's top folder */
    bool is_foreign;        /* it is in a format that we know of and do not read, and no fault */
    bool is_plugin;         /* it is found by its path, not by a SONAME */
} Binary;

typedef struct Component {
    const char *name; /* short, and unique; NULL for the main view */
    SideRequest sides[2];
    /* A further view has another target than the settings. */
    const Target *target;
    bool is_implied; /* nobody asked for it, so what it cannot check fails nothing */
    /* In a release: NULL on a side that lacks it. With neither, it has the headers of no library.
     */
    const Binary *binaries[2];
    bool has_changed_header; /* among its own, or one of those is added or removed */
    /* The files and their headers are equal byte for byte. Comparing them would take long and
     * report nothing. */
    bool is_same_build;
    bool is_hosted_plugin; /* it has no header, and both releases have some for its host */
    Strings lost_names;    /* links by which old clients load it, and which the new release lacks */

    /* In a repository: NULL on a side that lacks it. */
    const Subproject *projects[2];
    bool is_left_out; /* by a sparse checkout */
} Component;

/* An archive, and where it was unpacked. */
typedef struct Unpacked {
    const char *archive, *folder;
    const char *shown_folder; /* as messages have it */
} Unpacked;

/* Why files of a release are in no component. */
typedef enum Exclusion {
    EXCLUDED_PROGRAM,         /* no plugin calls it */
    EXCLUDED_BUNDLED,         /* another project's, which a wheel has for itself */
    EXCLUDED_INTERNAL_HEADER, /* no public one includes it */
    EXCLUDED_STATIC,          /* an archive without a shared twin */
    EXCLUDED_BESIDE_ONE,      /* the other side is one library */
    EXCLUSION_COUNT
} Exclusion;

/* What a plan's components are. */
typedef enum PlanKind { PLAN_OF_VIEWS, PLAN_OF_LIBRARIES, PLAN_OF_PROJECTS } PlanKind;

typedef struct Plan {
    PlanKind kind;
    const Target *named_target; /* the main view's, if each finding is to name its targets */
    VEC(Component) components;
    VEC(Unpacked) unpacked;
    Strings excluded[EXCLUSION_COUNT];
} Plan;

/* The main view and, if `has_all_targets`, one for each further target of the flags or the
 * manifest. Headers mean something else on each: `unsigned long` is `size_t` on Linux and not on
 * Windows. `sides` may be NULL. */
Plan plan_views(Arena *arena, const Settings *settings, const SideRequest sides[2],
                bool has_all_targets);
