#include "scalars.h"

#include "abicheck/platform/layout.h"
#include "abicheck/platform/target.h"

/* Unions of unions hold exponentially many scalars. */
enum { MOST_VISITS = 4096 };

static bool add_scalar(Scalars *scalars, ScalarKind kind, uint64_t offset, uint64_t size)
{
    /* Corrupt debug info can put a member outside its record. */
    if (scalars->count == MOST_SCALARS || offset > scalars->size || size > scalars->size - offset)
        return false;
    if (size)
        scalars->items[scalars->count++] = (Scalar){kind, (uint16_t)offset, (uint16_t)size};
    return true;
}

static ScalarKind kind_of(const TypeGraph *graph, TypeId id)
{
    const Type *type = type_at(graph, id);
    if (id == ID_LONG_DOUBLE && type->size > sizeof(double) && !graph->target->long_double_is_quad)
        return SCALAR_LONG_DOUBLE;
    if (type->kind == TYPE_FLOAT)
        return SCALAR_FLOAT;
    if (type->kind == TYPE_POINTER || type->kind == TYPE_REFERENCE)
        return SCALAR_POINTER;
    return type->kind == TYPE_VECTOR ? SCALAR_VECTOR : SCALAR_INTEGER;
}

static bool add_type(Scalars *scalars, TypeId id, uint64_t offset);

/* The graph has no unnamed bit-fields, yet gcc passes them as integers. They show as room that no
 * alignment accounts for: from `end`, that of the members so far, to `next`. */
static bool add_unnamed_bits(Scalars *scalars, uint64_t end, uint64_t next, uint64_t align)
{
    bool is_padding = !align || next <= (end + align - 1) / align * align;
    return is_padding || !end || add_scalar(scalars, SCALAR_INTEGER, end, next - end);
}

static bool add_gaps(Scalars *scalars, const Type *record, uint64_t offset)
{
    uint64_t end = 0;
    for (uint32_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        Extent extent = type_extent(scalars->graph, member->type);
        if (!member_has_offset(member))
            continue;
        if (!add_unnamed_bits(scalars, offset + end, offset + member->bit_offset / 8,
                              record->align))
            return false;
        end = member->bit_offset / 8 + extent.size;
    }
    return !end || add_unnamed_bits(scalars, offset + end, offset + record->size, record->align);
}

static bool add_member(Scalars *scalars, const Member *member, uint64_t record_offset)
{
    if (!member_has_offset(member))
        return true;
    uint64_t offset = record_offset + member->bit_offset / 8;
    if (!member->bit_width)
        return add_type(scalars, member->type, offset);
    return add_scalar(scalars, SCALAR_INTEGER, offset,
                      (member->bit_offset % 8 + member->bit_width + 7) / 8);
}

static bool add_type(Scalars *scalars, TypeId id, uint64_t offset)
{
    const TypeGraph *graph = scalars->graph;
    id = type_resolve(graph, id);
    const Type *type = type_at(graph, id);
    Extent extent = type_extent(graph, id);
    if (!extent.is_known || ++scalars->visits > MOST_VISITS)
        return false;
    if (type_is_record(type)) {
        scalars->has_uncopyable_part |= type->is_passed_by_address;
        scalars->has_union |= type->kind == TYPE_UNION && type->member_count;
        for (uint32_t i = 0; i < type->member_count; i++)
            if (!add_member(scalars, &type->members[i], offset))
                return false;
        return type->kind == TYPE_UNION || graph->target->calling_rules != CALLS_X86_64 ||
               add_gaps(scalars, type, offset);
    }
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_COMPLEX) {
        bool is_array = type->kind == TYPE_ARRAY;
        scalars->has_array |= is_array;
        scalars->has_flexible_array |= is_array && type->count == COUNT_UNBOUNDED;
        scalars->has_empty_array |= is_array && !extent.size;
        uint64_t step = type_extent(graph, type->target).size;
        for (uint64_t at = 0; at < extent.size; at += step)
            if (!add_type(scalars, type->target, offset + at))
                return false;
        return true;
    }
    scalars->is_misaligned |= extent.align && offset % extent.align;
    return add_scalar(scalars, kind_of(graph, id), offset, extent.size);
}

bool take_apart(const TypeGraph *graph, TypeId id, Scalars *scalars)
{
    Extent extent = type_extent(graph, id);
    *scalars = (Scalars){.graph = graph, .type = type_resolved(graph, id), .size = extent.size};
    return extent.is_known && (extent.size > LARGEST_TAKEN_APART || add_type(scalars, id, 0));
}
