/* Reads the types that a library's exports were compiled with, in a worker. */
#pragma once

#include "abicheck/os/worker.h"
#include "abicheck/read/library/debug_format.h"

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
