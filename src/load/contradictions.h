/* Where the headers say other than the debug info. An Abi keeps the compiled type there, so a
 * change to the header's would go unseen, and what reaches it cannot count as checked. */
#ifndef ABICHECK_LOAD_CONTRADICTIONS_H
#define ABICHECK_LOAD_CONTRADICTIONS_H

#include "abicheck/compare/compare.h"

/* The pair is from a comparison of headers with their build. */
bool contradicts(const Pair *pair);

/* For each of the headers' types, whether it reaches one that the build contradicts. */
const bool *find_contradicted(Arena *arena, const Comparison *comparison);

#endif
