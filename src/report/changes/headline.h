/* Words the differences of one type as a cause and what follows from it:
 * "struct job: owner inserted at 4; 3 members move; 16 to 20 bytes". */
#pragma once

#include "abicheck/compare/compare.h"
#include "abicheck/report/report.h"

typedef VEC(const Difference *) Differences;

/* Moves the difference that a reader should see first to the front. */
void lead_with_cause(Differences *differences);

/* The finding has a detail for each of the differences, in their order. */
void add_headline(Arena *arena, const Comparison *comparison, const Pair *pair,
                  const Differences *differences, Finding *finding);
