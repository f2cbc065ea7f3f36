/* How an API uses each of its structs, unions and enums. */
#pragma once

#include "abicheck/model/abi.h"

typedef enum Use {
    USE_PASSED_IN = 1 << 0,  /* clients give the library a pointer to one */
    USE_HANDED_OUT = 1 << 1, /* the library gives clients a pointer to one */
    USE_BY_VALUE = 1 << 2,   /* as a parameter, a result or an exported variable */
    USE_EMBEDDED = 1 << 3,   /* as a member */
    USE_IN_ARRAY = 1 << 4,
    USE_COUNTED = 1 << 5, /* behind a pointer that stands beside a count, or is named for many */
    USE_BEFORE_A_NUMBER = 1 << 6, /* as in `resize(box, n)`, where n may or may not count boxes */
    USE_FILLED = 1 << 7,          /* by a function, parameter or macro that is named for it */
    /* By a function whose name says so. */
    USE_INITIALIZED = 1 << 8, /* in the caller's storage */
    USE_CREATED = 1 << 9,
    USE_DESTROYED = 1 << 10,
    USE_CALLED = 1 << 11,   /* as `this` */
    USE_WRITABLE = 1 << 12, /* passed in, and not as const */
} Use;

typedef struct TypeUse {
    unsigned uses;   /* a set of Use */
    Strings names;   /* its tag and its typedefs */
    TypeIds holders; /* the records that embed it */
} TypeUse;

typedef struct Uses {
    const TypeGraph *graph;
    TypeUse **by_type;        /* NULL where nothing is known */
    bool has_untyped_carrier; /* a `void *` or a `...`, by which any type may travel */
} Uses;

Uses mark_uses(Arena *arena, const Abi *abi);

/* Looks through typedefs and qualifiers. */
static inline const TypeUse *use_of(const Uses *uses, TypeId id)
{
    static const TypeUse none;
    const TypeUse *use = uses->by_type[type_resolve(uses->graph, id)];
    return use ? use : &none;
}
