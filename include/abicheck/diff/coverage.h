/* Counts what could not be compared, and says why. */
#ifndef ABICHECK_DIFF_COVERAGE_H
#define ABICHECK_DIFF_COVERAGE_H

#include "abicheck/compare/compare.h"
#include "abicheck/report/catalog.h"

typedef struct Tally {
    size_t total;
    Strings
        by_gap[GAP_COUNT]; /* GAP_NONE: there is debug info, and a type is unknown all the same */
    const char *missing_file;
} Tally;

/* After `comparison_run`: names each root that was not wholly compared in its tally. */
void tally_undetermined(const Comparison *comparison);

size_t tally_unchecked(const Tally *tally);

/* "types checked for 241 of 263 functions": a PASS, a SKIP or, when required, a FAIL.
 * With nothing to count there is no line. */
Check *report_coverage(Report *report, const Tally *whole, const char *what, bool is_required,
                       const SourceFile *file);

#endif
