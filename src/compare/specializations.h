/* Which specializations of a template an instance may be made from, to judge by their spellings. */
#pragma once

#include "abicheck/model/type.h"

/* Those of one template. */
typedef struct Specializations Specializations;

/* The name of a template to its Specializations. `templates` is keyed by the names in `graph`. */
Map index_specializations(Arena *arena, const TypeGraph *graph, const Map *templates);

/* The names of those of which `spelling` may have an instance. */
Strings specializations_in(Arena *arena, const Specializations *all, const char *spelling);
