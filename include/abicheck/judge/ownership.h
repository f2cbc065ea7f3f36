/* A library's headers include those of others in its release. A change in one of those that none
 * of the library's exports reaches is the other's, and is reported there alone. */
#pragma once

#include "abicheck/base/map.h"

/*
 * A change that was left to another library. That one has seen to it if its `told` has the `key`,
 * or the `removed_name`.
 */
typedef struct LeftChange {
    const char *key;
    const char *reached; /* its subject, if an export of this library leads there; else NULL */
    const char
        *removed_name; /* NULL unless it is a removal, which may be a move to another header */
} LeftChange;

typedef struct Ownership {
    Arena *arena;    /* for the results */
    Map own_headers; /* by real path */
    /* A project's folder, in place of those. What lies outside is left even if an export reaches
     * it. */
    const char *own_root;
    const Map *others_told; /* NULL while that is not known */
    /* The results. */
    Strings told; /* the keys of its own changes, and the names that its own headers still have */
    VEC(LeftChange) left;
} Ownership;

bool is_seen_to(const Map *told, LeftChange change);
