/* A library's headers include those of others in its release. A change in one of those that none of
 * the library's exports reaches is the other's, and is reported there alone. */
#ifndef ABICHECK_DIFF_INCLUDED_CHANGES_H
#define ABICHECK_DIFF_INCLUDED_CHANGES_H

#include "abicheck/diff/abi_diff.h"
#include "abicheck/load/load.h"

typedef struct IncludedChanges {
    const Map *reported; /* the keys of what the others report; NULL while that is not known */
    Strings set_aside;   /* keys */
} IncludedChanges;

/* Takes such findings out of the checks, unless it is known that no other library reports them. */
void set_aside_included_changes(Arena *arena, DiffChecks checks, const Side sides[2],
                                IncludedChanges *changes);

/* Equal for one change, in whichever library it is found. */
const char *change_key(Arena *arena, const Finding *finding);

#endif
