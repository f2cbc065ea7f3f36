#include "abicheck/compare/leaves.h"

#include "abicheck/model/layout.h"

enum { DEEPEST_ANONYMOUS = 32, MOST_LEAVES = 1 << 20 };

static void flatten(Arena *arena, const TypeGraph *graph, const Type *record, uint64_t start,
                    unsigned depth, RecordLeaves *leaves)
{
    for (uint32_t i = 0; i < record->member_count && leaves->count < MOST_LEAVES; i++) {
        const Member *member = &record->members[i];
        const Type *type = type_resolved(graph, member->type);
        RecordLeaf leaf = {.member = member,
                           .offset = start + member->bit_offset,
                           .width = member->bit_width ? member->bit_width
                                                      : type_extent(graph, member->type).size * 8,
                           .is_alternative =
                               record->kind == TYPE_UNION && record->member_count > 1};
        if (member->name)
            vec_push(arena, leaves, leaf);
        else if (depth < DEEPEST_ANONYMOUS && type != record && type_is_record(type))
            flatten(arena, graph, type, leaf.offset, depth + 1, leaves);
    }
}

RecordLeaves record_leaves(Arena *arena, const TypeGraph *graph, const Type *record)
{
    RecordLeaves leaves = {0};
    flatten(arena, graph, record, 0, 0, &leaves);
    return leaves;
}
