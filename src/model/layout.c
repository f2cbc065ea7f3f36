#include "abicheck/model/layout.h"

/* Keeps every bit offset, and the sum of two, within 64 bits. */
#define LARGEST_OBJECT ((uint64_t)1 << 58)

static uint64_t round_up(uint64_t value, uint64_t step)
{
    return step > 1 ? (value + step - 1) / step * step : value;
}

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static Extent repeated_extent(const TypeGraph *graph, const Type *type)
{
    Extent extent = type_extent(graph, type->target);
    uint64_t count = type->count == COUNT_UNBOUNDED ? 0 : type->count;
    if (count == COUNT_UNDETERMINED || __builtin_mul_overflow(extent.size, count, &extent.size) ||
        extent.size > LARGEST_OBJECT)
        return (Extent){0};
    if (type->kind == TYPE_VECTOR) {
        uint32_t limit = graph->target->vector_align_limit;
        extent.align = limit && extent.size > limit ? limit : (uint32_t)extent.size;
    }
    return extent;
}

Extent type_extent(const TypeGraph *graph, TypeId id)
{
    const Type *type = type_at(graph, id);
    Extent extent = {0};
    switch ((TypeKind)type->kind) {
    case TYPE_INTEGER:
    case TYPE_FLOAT:
        return (Extent){type->size, type->align, true};
    case TYPE_POINTER:
    case TYPE_REFERENCE:
        return (Extent){graph->target->pointer_size, graph->target->pointer_size, true};
    case TYPE_STRUCT:
    case TYPE_UNION:
    case TYPE_ENUM:
        return (Extent){type->size, type->align,
                        type->is_complete && !type->layout_undetermined &&
                            type->size <= LARGEST_OBJECT};
    case TYPE_ARRAY:
    case TYPE_VECTOR:
        return repeated_extent(graph, type);
    case TYPE_COMPLEX:
        extent = type_extent(graph, type->target);
        extent.size *= 2;
        break;
    case TYPE_TYPEDEF:
        extent = type_extent(graph, type->target);
        extent.align = type->align ? type->align : extent.align;
        break;
    case TYPE_QUALIFIED:
        extent = type_extent(graph, type->target);
        if (type->qualifiers & QUALIFIER_ATOMIC && extent.size <= 16 &&
            !(extent.size & (extent.size - 1)))
            extent.align = larger(extent.align, (uint32_t)extent.size);
        break;
    case TYPE_UNKNOWN:
    case TYPE_VOID:
    case TYPE_FUNCTION:
        break;
    }
    return extent;
}

static uint32_t capped(uint32_t align, RecordAttributes attributes)
{
    return attributes.pragma_pack && align > attributes.pragma_pack ? attributes.pragma_pack
                                                                    : align;
}

static uint32_t field_alignment(const Field *field, Extent extent, RecordAttributes attributes)
{
    /* On a bit-field, `#pragma pack` overrules the packed attribute. */
    bool packed = (field->is_packed || attributes.is_packed) &&
                  !(field->is_bit_field && attributes.pragma_pack);
    return capped(larger(packed ? 1 : extent.align, field->align), attributes);
}

static uint64_t place_bit_field(const Field *field, Extent extent, RecordAttributes attributes,
                                uint64_t bit)
{
    uint64_t unit = (uint64_t)larger(extent.align, 1) * 8;
    if (!field->member.bit_width)
        return round_up(bit, unit);
    bit = round_up(bit, (uint64_t)capped(field->align, attributes) * 8);
    bool may_straddle = field->is_packed || attributes.is_packed || attributes.pragma_pack;
    if (!may_straddle && bit % unit + field->member.bit_width > extent.size * 8)
        return round_up(bit, unit);
    return bit;
}

void drop_full_width(const TypeGraph *graph, Member *member)
{
    if (member->bit_width && member->bit_offset % 8 == 0 &&
        member->bit_width == type_extent(graph, member->type).size * 8)
        member->bit_width = 0;
}

uint32_t natural_alignment(const TypeGraph *graph, const Type *record)
{
    uint32_t align = 1;
    for (uint32_t i = 0; i < record->member_count; i++)
        align = larger(align, type_extent(graph, record->members[i].type).align);
    return align;
}

void lay_out_record(TypeGraph *graph, Type *record, const Field *fields, size_t count,
                    RecordAttributes attributes)
{
    uint64_t end = 0;
    bool undetermined = record->layout_undetermined || graph->target->is_guess;
    uint32_t stated = attributes.align;
    record->align = larger(attributes.align, 1);
    record->members = NEW_ARRAY(graph->arena, Member, count);
    record->member_count = 0;
    for (const Field *field = fields; count && field < fields + count; field++) {
        Member member = field->member;
        Extent extent = type_extent(graph, member.type);
        undetermined |= !extent.is_known || end / 8 > LARGEST_OBJECT;
        uint32_t align = field_alignment(field, extent, attributes);
        uint64_t start = record->kind == TYPE_UNION || undetermined ? 0 : end;
        member.bit_offset = field->is_bit_field ? place_bit_field(field, extent, attributes, start)
                                                : round_up(start, (uint64_t)align * 8);
        uint64_t after =
            member.bit_offset + (field->is_bit_field ? member.bit_width : extent.size * 8);
        end = after > end ? after : end;
        bool is_padding = field->is_bit_field && !member.name;
        drop_full_width(graph, &member);
        if (!field->is_bit_field && field->align > stated)
            stated = field->align;
        if (!is_padding)
            record->members[record->member_count++] = member;
        if (!is_padding || graph->target->unnamed_bit_fields_align)
            record->align =
                larger(record->align, is_padding && !member.bit_width ? extent.align : align);
    }
    record->size = undetermined ? 0 : round_up(round_up(end, 8) / 8, record->align);
    record->layout_undetermined = undetermined;
    record->align_stated = stated == record->align && stated > natural_alignment(graph, record);
    record->is_complete = true;
}

void lay_out_enum(const TypeGraph *graph, Type *enumeration, bool is_packed, bool has_huge_value)
{
    int64_t least = 0;
    int64_t most = 0;
    for (uint32_t i = 0; i < enumeration->member_count; i++) {
        int64_t value = enumeration->members[i].value;
        least = value < least ? value : least;
        most = value > most ? value : most;
    }
    enumeration->is_signed = least < 0 && !has_huge_value;
    unsigned size = is_packed ? 1 : 4;
    for (; size < 8; size *= 2) {
        int64_t bound = (int64_t)1 << (size * 8 - enumeration->is_signed);
        if (!has_huge_value && most < bound && least >= -bound)
            break;
    }
    enumeration->size = size;
    enumeration->align = type_at(graph, type_integer(graph, size, true))->align;
}

uint32_t infer_alignment(const TypeGraph *graph, const Type *record)
{
    uint32_t align = natural_alignment(graph, record);
    for (uint32_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        uint32_t natural = larger(type_extent(graph, member->type).align, 1);
        uint32_t fitting = natural;
        while (!member->bit_width && fitting > 1 && member->bit_offset / 8 % fitting)
            fitting /= 2;
        if (fitting < natural && fitting < align)
            align = fitting;
    }
    while (align > 1 && record->size % align)
        align /= 2;
    return align;
}
