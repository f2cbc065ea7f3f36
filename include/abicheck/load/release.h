/* Two releases of many libraries: install prefixes, packages or tarballs. This finds what is in
 * them and what belongs together. Each pair is then loaded as any two sides are. */
#ifndef ABICHECK_LOAD_RELEASE_H
#define ABICHECK_LOAD_RELEASE_H

#include "abicheck/load/load.h"
#include "abicheck/os/worker.h"

/* What the user named for one side. */
typedef struct ReleaseInput {
    const char *path;
    Strings packages; /* with more of the release, such as its headers and debug files */
    Strings headers;  /* files or folders, in place of the headers in the release */
    Strings include_dirs;
} ReleaseInput;

/* A library, a plugin, or a program that plugins call. */
typedef struct Binary {
    const char *path;       /* on the disk */
    const char *place;      /* in its package */
    const Library *library; /* NULL if it cannot be read */
    const char *fault;      /* why not */
    const char *file;       /* its real path, which its other names share */
    const char *inner;      /* its place without a tarball's top folder */
    bool is_plugin;         /* it is found by its path, not by a SONAME */
} Binary;

/* A library and its successor. A pair of no binaries has the headers that are no library's. */
typedef struct BinaryPair {
    const char *name;          /* short, and unique */
    const Binary *binaries[2]; /* NULL on a side that lacks it */
    Side sides[2];
    /* The files are equal byte for byte, and have no headers. They have debug info, so a comparison
     * would take long, and would not even have to say that it lacks some. */
    bool is_same_build;
} BinaryPair;

/* An archive, and where it was unpacked. */
typedef struct Unpacked {
    const char *archive, *folder;
    const char *shown_folder; /* as messages have it */
} Unpacked;

typedef struct Releases {
    VEC(BinaryPair) pairs; /* by name */
    VEC(Unpacked) unpacked;
} Releases;

/* Whether they have to be compared as releases, and not as one library or one set of headers. */
bool are_releases(Loader *loader, const ReleaseInput inputs[2]);

/* Reports what it passes over. `close_releases` has to follow, even after a failure. */
bool open_releases(Loader *loader, const ReleaseInput inputs[2], Releases *releases, Error *error);

/* Removes what was unpacked. */
void close_releases(void);

/* A copy of `text`, in which a file that was unpacked is named as lying below its archive. */
const char *with_archive_paths(Arena *arena, const Releases *releases, const char *text);

/* What `main` has to serve. */
extern const WorkerJob unpack_job;

#endif
