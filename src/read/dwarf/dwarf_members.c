/* A record's fields, and of a class also its bases, virtual functions and constructors. */
#include "dwarf_reader.h"

#include "abicheck/platform/binary_format.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/layout.h"
#include "abicheck/platform/target.h"

#include <string.h>

typedef struct RecordReading {
    DwarfReader *reader;
    Type *record;
    Access default_access;
    uint32_t least_align, method_count;
    Copying copying;
    bool is_standard, has_nested_classes;
    bool has_arguments;
} RecordReading;

static uint64_t bit_offset_of(const DwarfReader *reader, const DieFacts *facts, TypeId type)
{
    if (facts->data_bit_offset.is_present)
        return facts->data_bit_offset.value;
    uint64_t start = facts->member_offset.value * 8;
    if (!facts->bit_offset.is_present)
        return start;
    /* The old form counts from the most significant bit of the storage unit. */
    if (reader->types->target->processor->big_endian)
        return start + facts->bit_offset.value;
    uint64_t unit = facts->byte_size.is_present ? facts->byte_size.value
                                                : type_extent(reader->types, type).size;
    return start + unit * 8 - facts->bit_offset.value - facts->bit_size.value;
}

static uint8_t access_of(const RecordReading *reading, const DieFacts *facts)
{
    if (facts->accessibility == DW_ACCESS_public || !reads_classes(reading->reader))
        return ACCESS_PUBLIC;
    if (facts->accessibility == DW_ACCESS_protected)
        return ACCESS_PROTECTED;
    return (uint8_t)(facts->accessibility ? ACCESS_PRIVATE : reading->default_access);
}

static void add_member(RecordReading *reading, Member member)
{
    vec_push(&reading->reader->scratch, &reading->reader->members, member);
}

static void read_part(RecordReading *reading, const Die *die, const DieFacts *facts)
{
    DwarfReader *reader = reading->reader;
    if (facts->is_declaration || (!facts->name && facts->bit_size.is_present))
        return;
    /* gcc calls it _vptr.Box and clang _vptr$Box, and their types for it differ too. */
    if (reads_classes(reader) && facts->is_artificial && facts->name &&
        starts_with(facts->name, VTABLE_POINTER)) {
        add_member(reading, (Member){.name = VTABLE_POINTER,
                                     .type = type_pointer(reader->types, ID_VOID),
                                     .bit_offset = facts->member_offset.value * 8});
        return;
    }
    Member member = {.name = keep_string(reader, facts->name),
                     .type = read_type(reader, facts->type),
                     .bit_width = (uint16_t)facts->bit_size.value,
                     .access = access_of(reading, facts),
                     .where = entry_location(reader, die, facts)};
    if (die->tag == DW_TAG_inheritance && reads_classes(reader)) {
        member.kind = facts->is_virtual ? MEMBER_VIRTUAL_BASE : MEMBER_BASE;
        member.type = type_resolve(reader->types, member.type);
    }
    member.is_byte_swapped = is_byte_swapped(reader, facts->type);
    member.bit_offset = member_has_offset(&member) ? bit_offset_of(reader, facts, member.type) : 0;
    drop_full_width(reader->types, &member);
    /* clang gives what the attribute asked for, even where `#pragma pack` overruled it. */
    if (facts->alignment > reading->least_align && reading->record->size % facts->alignment == 0 &&
        member.bit_offset / 8 % facts->alignment == 0)
        reading->least_align = (uint32_t)facts->alignment;
    add_member(reading, member);
}

static void count_method(RecordReading *reading, const DieFacts *facts)
{
    DwarfReader *reader = reading->reader;
    reading->method_count +=
        !facts->is_artificial && !facts->is_deleted && facts->defaulted != DW_DEFAULTED_in_class;
    if (facts->linkage_name && !facts->is_virtual && access_of(reading, facts) == ACCESS_PRIVATE &&
        !reader->options->has_headers && !reading->is_standard)
        map_add(&reader->scratch, &reader->private_methods, facts->linkage_name, NULL);
}

/* What the compiler wrote itself is described only in the units that use it, so it is left out. */
static void read_method(RecordReading *reading, const Die *die, const DieFacts *facts)
{
    DwarfReader *reader = reading->reader;
    count_method(reading, facts);
    if (!facts->name || facts->is_artificial || facts->is_deleted ||
        (!facts->is_virtual &&
         (reading->is_standard || !names_constructor(facts->name, reading->record->name))))
        return;
    Member member = {.name = keep_string(reader, facts->name),
                     .kind = facts->is_virtual ? MEMBER_VIRTUAL_FUNCTION : MEMBER_METHOD,
                     .type = read_method_type(reader, die, facts),
                     .access = access_of(reading, facts),
                     .where = entry_location(reader, die, facts)};
    /* Of a destructor gcc gives no slot, and clang always 0. */
    bool has_slot =
        facts->slot.is_present && facts->slot.value < INT32_MAX && !member_is_destructor(&member);
    if (facts->is_virtual) {
        member.slot = has_slot ? (uint32_t)facts->slot.value : SLOT_UNDETERMINED;
        member.is_for_lvalues = facts->is_for_lvalues;
        member.is_for_rvalues = facts->is_for_rvalues;
    }
    add_member(reading, member);
}

static void read_argument(RecordReading *reading, const Die *die)
{
    DieFacts facts;
    die_read(die, &facts);
    if (die->tag == DW_TAG_template_type_parameter)
        add_member(reading, (Member){.kind = MEMBER_TEMPLATE_ARGUMENT,
                                     .type = read_type(reading->reader, facts.type)});
}

static void read_child(RecordReading *reading, const Die *die)
{
    DwarfReader *reader = reading->reader;
    bool is_method = die->tag == DW_TAG_subprogram;
    reading->has_arguments |= die->tag == DW_TAG_template_type_parameter ||
                              die->tag == DW_TAG_template_value_parameter ||
                              die->tag == DW_TAG_GNU_template_parameter_pack;
    /* A standard class has hundreds, which tell nothing more once its passing is known. */
    if (is_method && reading->is_standard && copying_runs_code(&reading->copying) &&
        !die_has(die, DW_AT_virtuality))
        return;
    if (is_method || die->tag == DW_TAG_member || die->tag == DW_TAG_inheritance) {
        DieFacts facts;
        die_read(die, &facts);
        note_copying(reader, &reading->copying, die, &facts, reading->record->name);
        if (!is_method)
            read_part(reading, die, &facts);
        else if (reads_classes(reader))
            read_method(reading, die, &facts);
    } else if (is_record_tag(die->tag)) {
        reading->has_nested_classes |= !die_has(die, DW_AT_declaration);
    } else if (reading->is_standard && die->tag == DW_TAG_template_type_parameter) {
        read_argument(reading, die);
    } else if (reading->is_standard && die->tag == DW_TAG_GNU_template_parameter_pack) {
        die_each_child (argument, die)
            read_argument(reading, &argument);
    }
}

/* clang lists the fields before the functions, and gcc all as they are declared. */
static void put_parts_first(DwarfReader *reader, size_t first)
{
    Members *stack = &reader->members;
    size_t end = stack->count;
    size_t kept = first;
    for (size_t i = first; i < end; i++) {
        if (member_is_part(&stack->items[i]))
            stack->items[kept++] = stack->items[i];
        else
            vec_push(&reader->scratch, stack, stack->items[i]);
    }
    for (size_t i = end; i < stack->count; i++)
        stack->items[kept++] = stack->items[i];
    stack->count = end;
}

static void read_members(void *format, TypeId id)
{
    DwarfReader *reader = format;
    Type *record = type_at(reader->types, id);
    Die die = die_at(*entry_of(reader, id));
    RecordReading reading = {.reader = reader,
                             .record = record,
                             .default_access =
                                 die.tag == DW_TAG_class_type ? ACCESS_PRIVATE : ACCESS_PUBLIC,
                             .is_standard = is_sealed(&reader->records, record)};
    size_t first = reader->members.count;
    die_each_child (child, &die)
        read_child(&reading, &child);
    die_release(&die);
    TypeOrigin *origin = origin_of(&reader->records, id);
    record->is_passed_by_address =
        origin->has_stated_passing ? origin->runs_code : forbids_bitwise_copy(&reading.copying);
    if (!origin->has_stated_passing)
        origin->runs_code = copying_runs_code(&reading.copying);
    origin->method_count = reading.method_count;
    origin->has_nested_classes = reading.has_nested_classes;
    put_parts_first(reader, first);
    pop_members(reader, first, record);
    /* Under -gsimple-template-names all instances have one name, and so this one node. */
    origin->stands_for_many = reads_classes(reader) && reading.has_arguments && record->name &&
                              !strchr(record->name, '<');
    record->layout_undetermined = origin->stands_for_many;
    record->align = reading.least_align;
    record->is_unread = false;
    record->is_complete = true;
}

static Location locate(void *reader, TypeId id)
{
    return record_location(reader, id);
}

static Outward outward_of(void *reader, TypeId id)
{
    Die die = die_at(*entry_of(reader, id));
    Outward outward = {.is_class = die.tag == DW_TAG_class_type};
    die_each_child (child, &die) {
        outward.is_class |= child.tag == DW_TAG_template_type_parameter;
        /* A C API asks only for that, and often. */
        if (!reads_classes(reader))
            continue;
        DieFacts facts;
        die_read(&child, &facts);
        outward.is_dynamic |= facts.is_virtual;
        outward.has_data |=
            child.tag == DW_TAG_member && !facts.is_declaration && !facts.is_artificial;
    }
    die_release(&die);
    return outward;
}

static TypeId defined_as(void *reader, const char *name)
{
    DieRef entry = find_definition(reader, name);
    return entry.file ? read_type(reader, entry) : NO_TYPE;
}

void start_records(DwarfReader *reader, const Library *library)
{
    static const RecordSource source = {read_members, locate, outward_of, defined_as};
    reader->records = record_reader(&source, reader, &reader->scratch, reader->error,
                                    reader->options, reader->types, library);
}
