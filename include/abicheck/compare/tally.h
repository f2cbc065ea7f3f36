/* Counts the symbols whose types could not be compared, by cause. */
#pragma once

#include "abicheck/compare/compare.h"
#include "abicheck/model/abi.h"

typedef struct Tally {
    size_t total;
    Strings
        by_gap[GAP_COUNT]; /* GAP_NONE: there is debug info, and a type is unknown all the same */
    const char *missing_file;
} Tally;

/* After `comparison_run`: names each root that was not wholly compared in its tally. */
void tally_undetermined(const Comparison *comparison);

size_t tally_unchecked(const Tally *tally);

/* Of an ABI against itself: what that cannot decide, no later comparison will. */
Tally tally_of_abi(Comparison *comparison, const Abi *abi);
