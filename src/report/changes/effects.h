/* Tells a change to a struct from what merely follows from it. */
#pragma once

#include "abicheck/compare/compare.h"
#include "abicheck/report/report.h"

/* Sets `is_effect` on the moves, the size and the alignment in a finding about `pair`, if the
 * members that it adds, removes or retypes explain them. */
void mark_effects(const Comparison *comparison, const Pair *pair, Finding *finding);
