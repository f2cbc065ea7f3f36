/* Debug info describes a type once for each unit that uses it. This makes them one again. */
#pragma once

#include "abicheck/model/type.h"

/* Points every edge at the first node of equal structure, and a declared struct at its definition
 * when the name has only one. Returns, for each ID, the ID that now stands for it. */
const TypeId *merge_equal_types(TypeGraph *graph);

/* Gives `graph` the nodes of `other`, which is of no use afterwards. Returns what `shifted_id`
 * needs to find them. */
TypeId append_graph(TypeGraph *graph, TypeGraph *other);

static inline TypeId shifted_id(TypeId id, TypeId shift)
{
    return id < BUILTIN_TYPE_COUNT ? id : id + shift;
}
