/* Which specializations of a template an instance may be made from, to judge by their spellings. */
#pragma once

#include "abicheck/model/type.h"

/* The name of a template, to a Map from each of its specializations to a pattern. That matches any
 * spelling which may have an instance of it. `templates` is keyed by the names in `graph`. */
Map specialization_patterns(Arena *arena, const TypeGraph *graph, const Map *templates);
