/* Reads the types that a library's exports were compiled with, from DWARF. */
#ifndef ABICHECK_READ_DWARF_DEBUG_INFO_H
#define ABICHECK_READ_DWARF_DEBUG_INFO_H

#include "abicheck/model/library.h"
#include "abicheck/os/worker.h"

/* debug_worker.c names each pointer in here. */
typedef struct DebugOptions {
    Strings debug_dirs;
    /* The names of the records that clients can see into, and of those that headers only declare,
     * which are not read. Any other is private if a source file or a C++ header defines it. */
    const Map *open_records, *opaque_records; /* may be NULL */
    const Map *copied_by_code; /* records that the headers show to be passed by address */
    Strings public_types; /* that the headers define, and so are read though no export has them */
    Strings missing_includes; /* of the headers: what one of these defines is not private */
    unsigned jobs;            /* the result is the same for any number */
    bool has_headers;
    bool wants_locations;
    bool reads_classes; /* the API is C++: names get their scopes, and records all their members */
} DebugOptions;

/* Starts the worker early, to inflate all the debug info while the caller reads the headers. That
 * pays if most units will be needed. NULL if there is nothing to read. */
Worker *start_reading_ahead(Arena *arena, const Library *library, const Strings *debug_dirs);

/* `wanted` has a flag for each export. Missing debug info is no error: it leaves gaps.
 * The reading is done by `worker`, or by a new one if that is NULL. Several threads may call this
 * at once. */
Compiled *read_compiled(Arena *arena, const Library *library, const bool *wanted,
                        const DebugOptions *options, Worker *worker, Error *error);

/* Whether there is a file that `read_compiled` would have a worker look at. */
bool has_debug_candidate(const Library *library, const Strings *debug_dirs);

/* What `main` has to serve. */
extern const WorkerJob debug_info_job;

#endif
