/* Compares two spellings by their bytes. A cell is a scalar at its offset, so `void *link[2]` and
 * `struct { void *next, *previous; } link` are the same two cells. */
#include "pairs.h"

#include "abicheck/platform/layout.h"

enum { MOST_CELLS = 256, DEEPEST_CELL = 16 };

static bool list_cells(Arena *arena, const TypeGraph *graph, Cell whole, unsigned depth,
                       Cells *cells)
{
    const Type *type = type_resolved(graph, whole.type);
    Extent extent = type_extent(graph, whole.type);
    if (!extent.is_known || !extent.size || type->kind == TYPE_UNION || depth > DEEPEST_CELL ||
        cells->count >= MOST_CELLS)
        return false;
    if (type->kind == TYPE_ARRAY) {
        uint64_t step = type_extent(graph, type->target).size * 8;
        for (uint64_t i = 0; i < type->count; i++)
            if (!list_cells(arena, graph, (Cell){type->target, whole.offset + i * step}, depth + 1,
                            cells))
                return false;
    } else if (type->kind == TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->member_count; i++) {
            const Member *member = &type->members[i];
            Cell part = {member->type, whole.offset + member->bit_offset};
            if (member->kind == MEMBER_METHOD || member->kind == MEMBER_STATIC ||
                member->kind == MEMBER_TEMPLATE_ARGUMENT)
                continue;
            if (member->bit_width || member->is_byte_swapped || !member_has_offset(member) ||
                !list_cells(arena, graph, part, depth + 1, cells))
                return false;
        }
    } else {
        vec_push(arena, cells, whole);
    }
    return true;
}

bool add_cells(Arena *arena, const TypeGraph *graph, TypeId type, uint64_t offset, Cells *cells)
{
    return list_cells(arena, graph, (Cell){type, offset}, 0, cells);
}

bool retract_if_bits_differ(Pair *pair, size_t known)
{
    bool bits_differ = false;
    for (size_t i = known; i < pair->differences.count; i++)
        bits_differ |= change_alters_bits(pair->differences.items[i].kind) &&
                       pair->differences.items[i].kind != DIFFERENT_SIGN;
    if (bits_differ)
        pair->differences.count = known;
    return bits_differ;
}

bool cells_agree(Comparison *comparison, Pair *pair, Site site, const Cells *older,
                 const Cells *newer)
{
    if (comparison->is_comparing_cells || !older->count || older->count != newer->count)
        return false;
    for (size_t i = 0; i < older->count; i++)
        if (older->items[i].offset != newer->items[i].offset)
            return false;
    size_t known = pair->differences.count;
    comparison->is_comparing_cells = true;
    for (size_t i = 0; i < older->count; i++)
        compare_types(comparison, pair, site, older->items[i].type, newer->items[i].type);
    comparison->is_comparing_cells = false;
    if (retract_if_bits_differ(pair, known))
        return false;
    /* The caller's one difference stands for the rest, unless a cell could not be compared. */
    size_t kept = known;
    for (size_t i = known; i < pair->differences.count && kept == known; i++)
        if (change_is_undetermined(pair->differences.items[i].kind))
            pair->differences.items[kept++] = pair->differences.items[i];
    pair->differences.count = kept;
    return true;
}
