/* Says how much could not be compared, and why. */
#pragma once

#include "abicheck/compare/tally.h"
#include "abicheck/report/report.h"

/* "types checked for 241 of 263 functions": a PASS, a SKIP or, in a strict report, a FAIL.
 * With nothing to count there is no line. */
Check *report_coverage(Report *report, const Tally *whole, const char *what,
                       const SourceFile *file);
