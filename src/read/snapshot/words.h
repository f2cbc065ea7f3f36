/* What the writer and the reader must agree on: the words for the model's values, and which
 * parameter lists follow a line. */
#pragma once

#include "abicheck/model/type.h"

/* Each is indexed by its enum and ends in NULL. "" is a default, which is not written. */
extern const char *const symbol_words[];
extern const char *const member_words[];
extern const char *const access_words[];
extern const char *const offer_words[];
extern const char *const digest_words[];
extern const char *const code_words[];
extern const char *const inline_words[];
extern const char *const fact_words[], *const trait_words[]; /* by the number of the bit */

typedef VEC(Type *) FunctionTypes;

/* The function types with parameters that spelling `id` writes out: each one, then those in its
 * parameters, then those in its result. */
FunctionTypes spelled_functions(Arena *arena, const TypeGraph *graph, TypeId id);

/* A further view follows a line `view NAME`, and each of its lines starts with this. */
#define VIEW_MARGIN "| "
#define CXX_VIEW "c++"

/* The view as C++ of the slice of that name, which is NULL for the first. */
static inline const char *cxx_view_of(Arena *arena, const char *slice)
{
    return slice ? arena_concat(arena, slice, " " CXX_VIEW) : CXX_VIEW;
}
