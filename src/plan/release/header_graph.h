/* How the headers of a release include one another. */
#pragma once

#include "steps.h"

#include "abicheck/read/c/glance.h"

typedef VEC(struct ReleaseHeader *) ReleaseHeaders;

typedef struct ReleaseHeader {
    const FoundHeader *found;
    const char *name; /* below its include folder */
    bool is_internal;
    HeaderGlance glance;
    ReleaseHeaders includes;

    /* For header_owners.c. */
    Indexes owners; /* of the pairs */
    bool declares_exports;
} ReleaseHeader;

typedef struct HeaderGraph {
    ReleaseHeaders headers;
    Map include_dirs; /* what a client has to give with -I, the user's own first */
} HeaderGraph;

HeaderGraph header_graph_of(Arena *arena, const Release *release);
