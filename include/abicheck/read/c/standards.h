/* The editions of C and C++, as `-std=` names them. */
#pragma once

#include "abicheck/base/arena.h"

typedef struct Standard {
    const char *name;
    bool is_cxx;
    long version; /* of __STDC_VERSION__ or __cplusplus; 0 if that is not defined */
} Standard;

/* With `gnu` in place of `c` too, and in any letter case. NULL for NULL, and if there is none. */
const Standard *standard_named(const char *name);
const char *standard_names(Arena *arena);
/* `stated`, if that is one of this language; else the default. */
const Standard *standard_for(const Standard *stated, bool is_cxx);
