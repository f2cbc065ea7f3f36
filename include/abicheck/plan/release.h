/* Two releases of many libraries: install prefixes, packages or tarballs. This finds what is in
 * them and what belongs together. Each pair of libraries is a component. */
#pragma once

#include "abicheck/os/worker.h"
#include "abicheck/plan/plan.h"

/* What the user named for one side. */
typedef struct ReleaseInput {
    const char *path;
    Strings packages; /* with more of the release, such as its headers and debug files */
    Strings headers;  /* files or folders, in place of the headers in the release */
    Strings include_dirs;
} ReleaseInput;

/* Whether they have to be compared as releases, and not as one library or one set of headers. */
bool are_releases(Tree *disk, const ReleaseInput inputs[2]);
/* What it unpacks stays until `scratch_remove`, which has to follow even after a failure. */
bool plan_releases(Arena *arena, const ReleaseInput inputs[2], unsigned jobs, Plan *plan,
                   Error *error);

/* A copy of `text`, in which a file that was unpacked is named as lying below its archive. */
const char *with_archive_paths(Arena *arena, const Plan *plan, const char *text);

/* What `main` has to serve. */
extern const WorkerJob unpack_job;
