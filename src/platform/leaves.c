#include "abicheck/platform/leaves.h"

#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/layout.h"

enum { DEEPEST_ANONYMOUS = 32, MOST_VISITS = 1 << 20 };

typedef struct Flattening {
    Arena *arena;
    const TypeGraph *graph;
    const Map *whole_bases; /* NULL if all are opened up */
    RecordLeaves leaves;
    size_t visits;
} Flattening;

static bool stays_whole(const Flattening *flattening, const Member *member, const Type *type)
{
    return member->kind == MEMBER_BASE && flattening->whole_bases && type->name &&
           (!type->is_complete || (is_standard_name(type->name) && type->size > 1) ||
            map_has(flattening->whole_bases, type->name));
}

static void flatten(Flattening *flattening, const Type *record, uint64_t start, unsigned depth)
{
    const TypeGraph *graph = flattening->graph;
    for (uint32_t i = 0; i < record->member_count && flattening->visits++ < MOST_VISITS; i++) {
        const Member *member = &record->members[i];
        if (!member_has_offset(member))
            continue;
        const Type *type = type_resolved(graph, member->type);
        RecordLeaf leaf = {.member = member,
                           .offset = start + member->bit_offset,
                           .width = member_bits(graph, member),
                           .is_alternative =
                               record->kind == TYPE_UNION && record->member_count > 1};
        if (member->name || stays_whole(flattening, member, type))
            vec_push(flattening->arena, &flattening->leaves, leaf);
        else if (depth < DEEPEST_ANONYMOUS && type != record && type_is_record(type))
            flatten(flattening, type, leaf.offset, depth + 1);
    }
}

RecordLeaves class_leaves(Arena *arena, const TypeGraph *graph, const Type *record,
                          const Map *whole_bases)
{
    Flattening flattening = {.arena = arena, .graph = graph, .whole_bases = whole_bases};
    flatten(&flattening, record, 0, 0);
    return flattening.leaves;
}

RecordLeaves record_leaves(Arena *arena, const TypeGraph *graph, const Type *record)
{
    return class_leaves(arena, graph, record, NULL);
}
