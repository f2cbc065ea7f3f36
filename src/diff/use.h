/* How an API uses each of its structs, unions and enums. */
#ifndef ABICHECK_DIFF_USE_H
#define ABICHECK_DIFF_USE_H

#include "abicheck/model/abi.h"

typedef enum Use {
    USE_PASSED_IN = 1 << 0,  /* clients give the library a pointer to one */
    USE_HANDED_OUT = 1 << 1, /* the library gives clients a pointer to one */
    USE_BY_VALUE = 1 << 2,   /* as a parameter, a result or an exported variable */
    USE_EMBEDDED = 1 << 3,   /* as a member */
    USE_IN_ARRAY = 1 << 4,   /* or behind a pointer that stands beside a count */
    USE_FILLED = 1 << 5,     /* a function says that it sets up the caller's own */
    USE_CREATED = 1 << 6,    /* by a function that says so */
    USE_DESTROYED = 1 << 7,
} Use;

typedef struct TypeUse {
    unsigned uses;   /* a set of Use */
    Strings names;   /* its tag and its typedefs */
    TypeIds holders; /* the records that embed it */
} TypeUse;

typedef struct Uses {
    const TypeGraph *graph;
    TypeUse *by_type;
} Uses;

Uses mark_uses(Arena *arena, const Abi *abi);

/* Looks through typedefs and qualifiers. */
static inline const TypeUse *use_of(const Uses *uses, TypeId id)
{
    return &uses->by_type[type_resolve(uses->graph, id)];
}

#endif
