/* What serves an #include that the search path does not. */
#pragma once

#include "abicheck/model/location.h"

/* What to read in place of an include that is not there. */
typedef struct StandIn {
    Location where;
    Strings includes; /* patterns */
    const char *text; /* NULL: it has nothing that matters */
} StandIn;

typedef VEC(StandIn) StandIns;

/* Where the headers lie that are installed under a prefix. */
typedef struct Mount {
    const char *prefix; /* "box/", or "" */
    const char *folder; /* absolute */
} Mount;

typedef VEC(Mount) Mounts;
