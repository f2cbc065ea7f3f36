/* CodeView lists the fields of an anonymous struct or union as those of the record around it. */
#pragma once

#include "abicheck/model/type.h"

/*
 * Makes anonymous members again of the fields that overlap, which must be in their written order.
 */
Members regroup_fields(Arena *scratch, TypeGraph *graph, const Type *record, Members fields);
