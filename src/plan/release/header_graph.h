/* How the headers of a release include one another. */
#pragma once

#include "steps.h"

#include "abicheck/read/c/glance.h"

typedef VEC(struct ReleaseHeader *) ReleaseHeaders;

typedef struct ReleaseHeader {
    const FoundHeader *found;
    const char *name; /* below its include folder */
    bool is_internal;
    bool is_unchanged; /* the other release has it under the same name, with the same bytes */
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

void graph_headers(Arena *arena, const Release sides[2], HeaderGraph graphs[2]);
