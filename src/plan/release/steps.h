/* One release on its way through `plan_releases`, and the steps that take it there. */
#pragma once

#include "abicheck/plan/release.h"

/* A folder, an archive, or one library. */
typedef struct Package {
    const char *path; /* as the user named it */
    const char *root; /* the folder that has its files */
    const char *top;  /* the folder in that which a tarball wraps them in; may be NULL */
    bool is_archive, is_one_file;
} Package;

typedef struct FoundHeader {
    const char *path;
    const char *folder; /* the include folder that it lies below */
} FoundHeader;

typedef struct Release {
    Arena *arena; /* with the error, this side's own while two are read at once */
    Error error;
    const ReleaseInput *input;
    VEC(Package) packages;
    VEC(Binary) binaries;
    VEC(FoundHeader) headers;
    Map loaded_names; /* each file name by which a client may load a library, to its SONAME */
    Map debug_dirs;   /* that any library may have its debug file below */
    Map debug_files;  /* a library's name, without its version, to the Strings of folders */
    Strings archives; /* the places of static libraries */
    Strings bundled;  /* the places of other projects' libraries, which a wheel has for itself */
} Release;

/* packages.c: lists the packages of both sides, and unpacks those that are archives. */
bool open_packages(Arena *arena, unsigned jobs, Release sides[2], Plan *plan, Error *error);

/* contents.c: finds the binaries, headers and debug files. Sets `release->error` on failure. */
bool find_contents(Release *release);
Strings debug_dirs_of(Arena *arena, const Release *release, const Binary *binary);

/* places.c */
bool lies_in_library_folder(const char *place);
/* Whether the place has a folder of one of these names, which are words as for `has_word`. */
bool lies_below(const char *place, const char *folders);

/* pairing.c */
void pair_binaries(Arena *arena, const Release sides[2], Plan *plan);

/* hosts.c: drops the programs that no plugin calls, and returns their places. */
Strings drop_uncalled_programs(Arena *arena, const Release sides[2], Plan *plan);

/* header_owners.c: gives each pair its headers, and returns the internal ones that none gets. */
Strings share_out_headers(Arena *arena, const Release sides[2], Plan *plan);

/* NULL if that side lacks it, or it cannot be read. */
static inline const Library *library_of_pair(const Component *pair, size_t side)
{
    return pair->binaries[side] ? pair->binaries[side]->library : NULL;
}
