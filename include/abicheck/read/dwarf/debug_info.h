/* Reads the types that a library's exports were compiled with, from DWARF. */
#ifndef ABICHECK_READ_DWARF_DEBUG_INFO_H
#define ABICHECK_READ_DWARF_DEBUG_INFO_H

#include "abicheck/model/library.h"
#include "abicheck/os/worker.h"

/* debug_worker.c names each pointer in here. */
typedef struct DebugOptions {
    Strings debug_dirs;
    /* The headers' types. They say which records clients can see into; the rest are not read.
     * A record that they do not name is private if a source file or a C++ header defines it. */
    const TypeGraph *header_types;
    Strings missing_includes; /* of the headers: what one of these defines is not private */
    const Map *revealed;      /* records to read even if they are private; may be NULL */
    unsigned jobs;            /* the result is the same for any number */
    bool wants_locations;
    bool reads_classes; /* the API is C++: names get their scopes, and records all their members */
} DebugOptions;

/* `wanted` has a flag for each export. Missing debug info is no error: it leaves gaps.
 * The reading is done by a worker. Several threads may call this at once. */
Compiled *read_compiled(Arena *arena, const Library *library, const bool *wanted,
                        const DebugOptions *options, Error *error);

/* Whether there is a file that `read_compiled` would have a worker look at. */
bool has_debug_candidate(const Library *library, const Strings *debug_dirs);

/* What `main` has to serve. */
extern const WorkerJob debug_info_job;

#endif
