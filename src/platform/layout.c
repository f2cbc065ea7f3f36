/*
 * A record's members are placed in order, each at the next multiple of its alignment, and the size
 * is rounded up to the strictest of those: `char a; int b; char c;` lie at 0, 4 and 8, in 12 bytes.
 * Compilers differ only in what packing and attributes do to an alignment, and in bit-fields. gcc
 * puts one at the next free bit, unless it would then cross a boundary of its type. One member of
 * unknown size leaves the whole layout undetermined.
 */
#include "abicheck/platform/layout.h"

#include "abicheck/platform/classes.h"
#include "abicheck/platform/target.h"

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

/*
 * One to a function also has an adjustment of `this`. Microsoft's compiler leaves that out unless
 * the class has several bases, and adds more for a virtual or unknown one.
 */
static Extent member_pointer_extent(const TypeGraph *graph, const Type *pointer)
{
    enum { DEEPEST_BASE = 64, OFFSET_SIZE = 4 };
    uint32_t word = graph->target->processor->pointer_size;
    bool is_function = type_resolved(graph, pointer->target)->kind == TYPE_FUNCTION;
    if (graph->target->cxx != &microsoft_abi)
        return (Extent){is_function ? word * 2 : word, word, true};
    const Type *class = type_resolved(graph, pointer->members[0].type);
    for (unsigned depth = 0; class; depth++) {
        const Type *base = NULL;
        if (!class->is_complete || depth > DEEPEST_BASE)
            return (Extent){0};
        for (uint32_t i = 0; i < class->member_count; i++) {
            const Member *member = &class->members[i];
            if (member_is_base(member) &&
                (base || member->kind == MEMBER_VIRTUAL_BASE || member->bit_offset))
                return (Extent){0};
            base = member_is_base(member) ? type_resolved(graph, member->type) : base;
        }
        class = base;
    }
    return is_function ? (Extent){word, word, true} : (Extent){OFFSET_SIZE, OFFSET_SIZE, true};
}

Extent type_extent(const TypeGraph *graph, TypeId id)
{
    const Type *type = type_at(graph, id);
    Extent extent = {0};
    switch ((TypeKind)type->kind) {
    case TYPE_INTEGER:
    case TYPE_FLOAT:
        return (Extent){type->size, type->align, true};
    case TYPE_MEMBER_POINTER:
        return member_pointer_extent(graph, type);
    case TYPE_POINTER:
    case TYPE_REFERENCE:
        return (Extent){graph->target->processor->pointer_size,
                        graph->target->processor->pointer_size, true};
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

uint64_t member_bits(const TypeGraph *graph, const Member *member)
{
    return member->bit_width ? member->bit_width : type_extent(graph, member->type).size * 8;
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
        if (member_is_part(&record->members[i]))
            align = larger(align, type_extent(graph, record->members[i].type).align);
    return align;
}

/* A record while its members are placed, one after another. */
typedef struct Placement {
    const TypeGraph *graph;
    Type *record;
    RecordAttributes attributes;
    uint64_t end;       /* in bits */
    uint64_t unit_size; /* Microsoft: of the unit that the last member opened, if a bit-field */
    uint64_t free_bits; /* at the end of that unit */
} Placement;

/* Takes `bits` from `offset`, and returns the offset. */
static uint64_t occupy(Placement *placement, uint64_t offset, uint64_t bits)
{
    if (offset + bits > placement->end)
        placement->end = offset + bits;
    return offset;
}

static uint64_t next_free_bit(const Placement *placement)
{
    return placement->record->kind == TYPE_UNION ? 0 : placement->end;
}

static uint64_t place_as_gcc(Placement *placement, const Field *field, Extent extent)
{
    Type *record = placement->record;
    uint32_t align = field_alignment(field, extent, placement->attributes);
    uint16_t width = field->member.bit_width;
    bool is_padding = field->is_bit_field && !field->member.name;
    if (!is_padding || placement->graph->target->unnamed_bit_fields_align)
        record->align = larger(record->align, is_padding && !width ? extent.align : align);
    uint64_t start = next_free_bit(placement);
    if (field->is_bit_field)
        return occupy(placement, place_bit_field(field, extent, placement->attributes, start),
                      width);
    if (field->is_empty_base)
        return 0;
    return occupy(placement, round_up(start, (uint64_t)align * 8),
                  (field->data_size ? field->data_size : extent.size) * 8);
}

/* The alignment that attributes ask of a type or of its parts; 0 if none does. */
static uint32_t required_alignment(const TypeGraph *graph, TypeId id)
{
    uint32_t of_typedef = 0;
    const Type *type = type_at(graph, id);
    while (type->kind == TYPE_TYPEDEF || type->kind == TYPE_QUALIFIED || type->kind == TYPE_ARRAY) {
        if (type->kind == TYPE_TYPEDEF && !of_typedef)
            of_typedef = type->align;
        type = type_at(graph, type->target);
    }
    return larger(of_typedef, type->required_align);
}

/* Microsoft's compiler differs from gcc in two ways. Packing never lowers an alignment that an
 * attribute asks for, at any depth. And a bit-field opens a whole unit of its type, which only
 * bit-fields of the same size share: `char a : 1; int b : 1;` takes 8 bytes, where gcc takes 4. */
static uint64_t place_as_microsoft(Placement *placement, const Field *field, Extent extent)
{
    const TypeGraph *graph = placement->graph;
    Type *record = placement->record;
    RecordAttributes attributes = placement->attributes;
    uint32_t required = larger(field->align, required_alignment(graph, field->member.type));
    uint32_t align = type_extent(graph, type_resolve(graph, field->member.type)).align;
    if (field->is_packed || attributes.is_packed)
        align = 1;
    else if (attributes.pragma_pack <= graph->target->processor->pointer_size)
        align = capped(align, attributes);
    align = larger(align, required);

    uint16_t width = field->member.bit_width;
    uint64_t open_unit = placement->unit_size;
    placement->unit_size = width ? extent.size : 0;
    if (field->is_bit_field && !width && !open_unit)
        return 0;
    if (field->is_bit_field && record->kind == TYPE_UNION)
        return occupy(placement, 0, extent.size * 8);
    if (width && open_unit == extent.size && width <= placement->free_bits) {
        uint64_t offset = placement->end - placement->free_bits;
        placement->free_bits -= width;
        return offset;
    }
    if (!field->is_bit_field)
        record->required_align = larger(record->required_align, required);
    record->align = larger(record->align, align);
    uint64_t bits = (field->is_bit_field && !width) || field->is_empty_base
                        ? 0
                        : (field->data_size ? field->data_size : extent.size) * 8;
    placement->free_bits = bits - width;
    placement->end += field->keeps_distance ? 8 : 0;
    return occupy(placement, round_up(next_free_bit(placement), (uint64_t)align * 8), bits);
}

/* MinGW has Microsoft's units of bit-fields, and gcc's rules for the rest. */
static uint64_t place(Placement *placement, const Field *field, Extent extent)
{
    const Target *target = placement->graph->target;
    if (is_microsoft_dialect(target) || (target->system == SYSTEM_WINDOWS && field->is_bit_field))
        return place_as_microsoft(placement, field, extent);
    placement->unit_size = 0;
    return place_as_gcc(placement, field, extent);
}

/*
 * MinGW's gcc and clang disagree on a bit-field that is packed or aligned, or lies in a union, and
 * on a typedef that lowers an alignment.
 */
static bool is_disputed(const TypeGraph *graph, const Type *record, const Field *field,
                        RecordAttributes attributes)
{
    TypeId type = field->member.type;
    if (graph->target->system != SYSTEM_WINDOWS || is_microsoft_dialect(graph->target))
        return false;
    if (!field->is_bit_field)
        return type_extent(graph, type).align < type_extent(graph, type_element(graph, type)).align;
    return field->is_packed || attributes.is_packed ||
           (attributes.pragma_pack && !field->member.bit_width) || field->align ||
           required_alignment(graph, type) || record->kind == TYPE_UNION;
}

static void finish_as_microsoft(Type *record, RecordAttributes attributes)
{
    enum { EMPTY_SIZE = 4 };
    if (!record->size)
        record->size = larger(record->required_align, attributes.align) < EMPTY_SIZE
                           ? EMPTY_SIZE
                           : record->align;
    if (attributes.align)
        record->required_align = record->align;
}

uint64_t lay_out_record(TypeGraph *graph, Type *record, const Field *fields, size_t count,
                        RecordAttributes attributes)
{
    Placement placement = {.graph = graph, .record = record, .attributes = attributes};
    bool is_microsoft = is_microsoft_dialect(graph->target);
    bool undetermined = record->layout_undetermined || graph->target->is_guess;
    uint32_t stated = attributes.align;
    record->align = larger(attributes.align, 1);
    record->members = NEW_ARRAY(graph->arena, Member, count);
    record->member_count = 0;
    for (const Field *field = fields; count && field < fields + count; field++) {
        Member member = field->member;
        Extent extent = type_extent(graph, member.type);
        undetermined |= !extent.is_known || placement.end / 8 > LARGEST_OBJECT ||
                        is_disputed(graph, record, field, attributes);
        if (undetermined)
            placement.end = placement.unit_size = 0;
        member.bit_offset = place(&placement, field, extent);
        drop_full_width(graph, &member);
        if (!field->is_bit_field && field->align > stated)
            stated = field->align;
        if (!field->is_bit_field || member.name)
            record->members[record->member_count++] = member;
    }
    record->size = undetermined ? 0 : round_up(round_up(placement.end, 8) / 8, record->align);
    if (is_microsoft && !undetermined)
        finish_as_microsoft(record, attributes);
    record->layout_undetermined = undetermined;
    record->align_stated = stated == record->align && stated > natural_alignment(graph, record);
    record->is_complete = true;
    return undetermined ? 0 : round_up(placement.end, 8) / 8;
}

void lay_out_enum(const TypeGraph *graph, Type *enumeration, bool is_packed, bool has_huge_value)
{
    if (is_microsoft_dialect(graph->target)) {
        /* Always an int, whatever its values lose by that. */
        for (uint32_t i = 0; i < enumeration->member_count; i++)
            enumeration->members[i].value = (int32_t)enumeration->members[i].value;
        enumeration->is_signed = true;
        enumeration->size = type_at(graph, ID_INT)->size;
        enumeration->align = type_at(graph, ID_INT)->align;
        return;
    }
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

/* A base is placed without its virtual bases, and only those may need more than a pointer does. */
static bool may_lie_unaligned(const TypeGraph *graph, const Member *member, uint32_t fitting)
{
    return member->kind == MEMBER_BASE && fitting >= graph->target->processor->pointer_size &&
           holds_virtual_base(graph, type_resolved(graph, member->type));
}

uint32_t infer_alignment(const TypeGraph *graph, const Type *record)
{
    uint32_t align = natural_alignment(graph, record);
    for (uint32_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        uint32_t natural = larger(type_extent(graph, member->type).align, 1);
        uint32_t fitting = natural;
        while (member_has_offset(member) && !member->bit_width && fitting > 1 &&
               member->bit_offset / 8 % fitting)
            fitting /= 2;
        if (fitting < natural && fitting < align && !may_lie_unaligned(graph, member, fitting))
            align = fitting;
    }
    while (align > 1 && record->size % align)
        align /= 2;
    return align;
}
