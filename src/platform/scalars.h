/* A value taken apart into its scalars, which is how every processor's ABI looks at it. */
#pragma once

#include "abicheck/model/type.h"

typedef enum ScalarKind {
    SCALAR_INTEGER,
    SCALAR_POINTER,
    SCALAR_FLOAT,
    SCALAR_LONG_DOUBLE, /* when it is wider than a double and no `_Float128` */
    SCALAR_VECTOR,
} ScalarKind;

/* In bytes. A bit-field counts for the bytes that it touches. */
typedef struct Scalar {
    ScalarKind kind;
    uint16_t offset, size;
} Scalar;

/* No processor picks registers by the members of a value that is larger. */
enum { LARGEST_TAKEN_APART = 128, MOST_SCALARS = 1024 };

typedef struct Scalars {
    const TypeGraph *graph;
    const Type *type; /* of the whole, resolved */
    uint64_t size;
    Scalar items[MOST_SCALARS]; /* in the order of declaration */
    size_t count;               /* 0 for a value that is too large to take apart */
    unsigned visits;
    bool has_union, has_array;
    bool has_flexible_array, has_empty_array;
    bool is_misaligned;
    bool has_uncopyable_part; /* for which gcc does not pass the whole by address */
} Scalars;

/* False if a part of the type is unknown. */
bool take_apart(const TypeGraph *graph, TypeId id, Scalars *scalars);
