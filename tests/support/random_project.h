/* A small library of random parts, in C or C++, laid out as it would be installed:
 *
 *     SIDE/include/kit.h      includes the two below, and <kit_base.h>
 *     SIDE/include/kit/a.h    has some of the parts
 *     SIDE/include/kit/b.h    has the others
 *     SIDE/lib/libkit.so.1
 *     base/kit_base.h         a dependency's, which is the same for every side */
#pragma once

#include <stdbool.h>

enum { PROJECT_PARTS = 6 };

typedef struct RandomProject {
    bool is_cxx;
    unsigned kinds[PROJECT_PARTS];
    const char *scalars[PROJECT_PARTS]; /* a wider one in any part breaks old clients */
} RandomProject;

/* Odd seeds give C++. Seeds take turns in the kind of their first part. */
RandomProject random_project(unsigned seed);
void write_project(const char *side, const RandomProject *project, bool has_debug_info);
