/* Lays the two versions of a record or a vtable side by side. */
#pragma once

#include "abicheck/compare/compare.h"
#include "abicheck/report/drawing.h"

/* The layout of a pair of records, and their vtable if it has changed. NULL for any other pair,
 * and where a layout is unknown. */
const Drawings *draw_pair(Arena *arena, const Comparison *comparison, const Pair *pair);

/* A vtable that is known only by the symbols in its slots. NULL unless both sides have them. */
const Drawings *draw_slots(Arena *arena, const char *title, const Strings *older,
                           const Strings *newer);
