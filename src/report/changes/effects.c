/* A member inserted at the start moves all the others, and they are no news. That holds when the
 * members that stay keep their order, and both structs are laid out by one plain rule: any other
 * move has a cause of its own. */
#include "effects.h"

#include "abicheck/platform/layout.h"
#include "abicheck/platform/leaves.h"

#include <string.h>

static uint64_t round_up_to(uint64_t bits, uint64_t align)
{
    uint64_t step = align ? align * 8 : 8;
    return (bits + step - 1) / step * step;
}

static bool is_laid_out_plainly(const TypeGraph *graph, const Type *record, bool is_packed)
{
    uint64_t end = 0;
    for (uint32_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        if (!member_has_offset(member))
            continue;
        Extent extent = type_extent(graph, member->type);
        uint64_t start = record->kind == TYPE_UNION ? 0 : end;
        bool fills_unit = member->bit_width && member->bit_offset == start;
        if (!fills_unit && member->bit_offset != round_up_to(start, is_packed ? 1 : extent.align))
            return false;
        uint64_t after = member->bit_offset + member_bits(graph, member);
        if (after > end)
            end = after;
    }
    uint32_t align = is_packed ? 1 : natural_alignment(graph, record);
    return record->size * 8 == round_up_to(end, align) &&
           (record->align_inferred || record->align == align);
}

static Map member_names(Arena *arena, const TypeGraph *graph, const Type *record)
{
    Map names = {0};
    RecordLeaves leaves = record_leaves(arena, graph, record);
    vec_each (leaf, &leaves)
        map_add(arena, &names, leaf->member->name, NULL);
    return names;
}

static bool keeps_order(const Comparison *comparison, const Type *before, const Type *after)
{
    Arena scratch = {0};
    Map old_names = member_names(&scratch, comparison->before, before);
    Map new_names = member_names(&scratch, comparison->after, after);
    const MapEntry *previous = NULL;
    bool is_in_order = true;
    map_each (older, &old_names) {
        const MapEntry *newer = map_find(&new_names, older->key, strlen(older->key));
        is_in_order &= !newer || !previous || newer > previous;
        if (newer)
            previous = newer;
    }
    arena_release(&scratch);
    return is_in_order;
}

static bool may_be_effect(const Detail *detail)
{
    return detail->change == CHANGE_MOVED ||
           (!detail->member &&
            (detail->change == CHANGE_SIZE || detail->change == CHANGE_ALIGNMENT));
}

/* A bit-field of another width has "moved" too, and that is a cause. */
static bool changes_a_width(const Pair *pair)
{
    vec_each (difference, &pair->differences)
        if (difference->kind == MEMBER_MOVED && difference->old_member && difference->new_member &&
            difference->old_member->bit_width != difference->new_member->bit_width)
            return true;
    return false;
}

void mark_effects(const Comparison *comparison, const Pair *pair, Finding *finding)
{
    const Type *before = type_at(comparison->before, pair->before);
    const Type *after = type_at(comparison->after, pair->after);
    bool has_cause = false;
    vec_each (detail, &finding->details)
        has_cause |= !may_be_effect(detail);
    if (!has_cause || finding->details.count < 2 || pair->is_symbol || !type_is_record(before) ||
        before->kind != after->kind)
        return;
    bool share_a_rule = false;
    for (int is_packed = 0; is_packed < 2; is_packed++)
        share_a_rule |= is_laid_out_plainly(comparison->before, before, is_packed) &&
                        is_laid_out_plainly(comparison->after, after, is_packed);
    if (!share_a_rule || changes_a_width(pair) || !keeps_order(comparison, before, after))
        return;
    vec_each (detail, &finding->details)
        detail->is_effect = may_be_effect(detail);
}
