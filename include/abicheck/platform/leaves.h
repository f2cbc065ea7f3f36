/* A record as its clients see it: the named members, with anonymous structs and unions opened up,
 * each at its offset from the start. */
#pragma once

#include "abicheck/model/type.h"

typedef struct RecordLeaf {
    const Member *member;
    uint64_t offset, width; /* in bits */
    bool is_alternative;    /* one of a union's several */
} RecordLeaf;
typedef VEC(RecordLeaf) RecordLeaves;

RecordLeaves record_leaves(Arena *arena, const TypeGraph *graph, const Type *record);

/* Bases are opened up too, but for those that `whole_bases` names and those whose inside is not
 * known. Such a leaf's member has no name. */
RecordLeaves class_leaves(Arena *arena, const TypeGraph *graph, const Type *record,
                          const Map *whole_bases);
