/* The state of the comparison of two records. */
#pragma once

#include "abicheck/compare/compare.h"

typedef struct Leaf {
    const Member *member;
    uint64_t offset, width; /* in bits */
    struct Leaf *match;
    struct Leaf *next_namesake; /* from another branch of an undecided #if */
    Map *inside;                /* of a record, its own leaves by name; NULL until asked for */
    bool is_alternative;
    bool is_regrouped, is_renamed;
    bool is_in_padding;    /* without offsets: alignment leaves room for it */
    bool is_in_spare_room; /* without offsets: it takes the place of reserved members */
} Leaf;

typedef struct Leaves {
    VEC(Leaf) all;
    Map by_name;
    NumberMap unmatched_at; /* offset to 1 + an index */
} Leaves;

typedef struct Records {
    Comparison *comparison;
    Pair *pair;
    Arena scratch;
    const Type *before, *after;
    Leaves older, newer;
    Map shared_bases; /* each is compared by itself; any other counts by its fields */
    uint64_t reserved_from, reserved_to; /* the bits that reserved members gave up */
    bool has_offsets;
    bool gains_members;
    bool has_unknown_effect;      /* reserved room has changed by an unknown amount */
    bool skips_bases, skips_vptr; /* where an outline meets what a compiler has resolved */
} Records;

/* stretches.c: what becomes of the size, and of reserved room, where offsets are unknown. */
void compare_by_stretches(Records *records);
