/* Finds a library's public headers and reads them as one unit. */
#ifndef ABICHECK_LOAD_HEADERS_H
#define ABICHECK_LOAD_HEADERS_H

#include "abicheck/load/project.h"
#include "abicheck/read/c/frontend.h"

typedef VEC(SourceFile *) SourceFiles;

/* What the command line adds to the manifest. */
typedef struct HeaderSettings {
    Strings include_dirs, defines;
    const Target *target;
} HeaderSettings;

/* A folder stands for every header in and below it. */
bool read_header_files(Arena *arena, const Strings *paths, SourceFiles *files, Error *error);

/* The tree's public headers; else, given a library, those installed in ../include beside it.
 * `files` stays empty if there are none, and `places` says where they were sought. */
bool find_public_headers(Project *project, const char *library_path, SourceFiles *files,
                         Strings *places, Error *error);

/* The tree's public headers, and a supplier of what they include, as a git revision has them. */
bool find_headers_at_revision(Project *project, const char *revision, SourceFiles *files,
                              FileSupplier *supplier, Error *error);

FrontendOptions frontend_options_for(Arena *arena, const Project *project,
                                     const HeaderSettings *settings, const SourceFiles *files);

/* Safe to call from several threads, each with its own arena and files. */
Unit *read_public_headers(Arena *arena, const Project *project, const HeaderSettings *settings,
                          const SourceFiles *files, FileSupplier supplier, bool with_constants,
                          Error *error);

/* Whether a client of these headers needs the library to export this. */
bool is_promised(const Manifest *manifest, const Declaration *declaration);
/* Symbol to Declaration. Of several, one that is sure to be there wins. */
Map promises_of(Arena *arena, const Manifest *manifest, const Unit *unit);

/* Every header in and below a folder, sorted, leaving out the `exempt` folders (relative to it). */
bool list_headers(Arena *arena, const char *folder, const Strings *exempt, Strings *paths,
                  Error *error);

#endif
