/* Reads the members of the records that clients can see, and of no others: behind a C handle
 * there may be a whole C++ program. */
#include "dwarf_reader.h"

#include "abicheck/base/limits.h"
#include "abicheck/model/layout.h"

void learn_visibility(DwarfReader *reader)
{
    const TypeGraph *header = reader->options->header_types;
    for (TypeId id = 0; header && id < header->nodes.count; id++) {
        const Type *named = type_at(header, id);
        const Type *record = type_resolved(header, id);
        if (named->name && type_is_record(record) &&
            map_number(&reader->visibility, named->name) != REACH_PUBLIC)
            map_put_number(&reader->scratch, &reader->visibility, named->name,
                           record->is_complete ? REACH_PUBLIC : REACH_PRIVATE);
    }
    const Map *revealed = reader->options->revealed;
    for (size_t i = 0; revealed && i < revealed->entries.count; i++)
        map_put_number(&reader->scratch, &reader->visibility, revealed->entries.items[i].key,
                       REACH_PUBLIC);
}

/* The reach that a record's members get, or REACH_NONE if it stays unread. Of a record that no
 * header mentions, the file that defined it decides. One from a source file is still read next to
 * a record that the headers show, enough to compare it with the one in its place. */
static Reach reach_inside(DwarfReader *reader, Reach listed, const char *name, Visit visit)
{
    Type *record = type_at(reader->types, visit.type);
    if (listed == REACH_PUBLIC)
        return REACH_PUBLIC;
    const Strings *missing = &reader->options->missing_includes;
    if ((listed == REACH_NONE || missing->count) && record->is_unread && !record->where.file)
        record->where = record_location(reader, visit.type);
    if (visit.by_value || !name)
        return visit.reach;
    if (listed == REACH_PRIVATE)
        return is_from_include(record, missing) ? REACH_UNLISTED : REACH_NONE;
    if (!reader->options->header_types)
        return is_from_c_header(record) ? REACH_PUBLIC : REACH_NONE;
    return is_from_c_header(record) || visit.reach == REACH_PUBLIC ? REACH_UNLISTED : REACH_NONE;
}

static uint64_t bit_offset_of(const DwarfReader *reader, const DieFacts *facts, TypeId type)
{
    if (facts->data_bit_offset.is_present)
        return facts->data_bit_offset.value;
    uint64_t start = facts->member_offset.value * 8;
    if (!facts->bit_offset.is_present)
        return start;
    /* The old form counts from the most significant bit of the storage unit. */
    if (reader->types->target->big_endian)
        return start + facts->bit_offset.value;
    uint64_t unit = facts->byte_size.is_present ? facts->byte_size.value
                                                : type_extent(reader->types, type).size;
    return start + unit * 8 - facts->bit_offset.value - facts->bit_size.value;
}

static bool is_cxx_class(const Die *record)
{
    bool is_class = record->tag == DW_TAG_class_type;
    die_each_child (child, record)
        is_class |= child.tag == DW_TAG_template_type_parameter;
    return is_class;
}

static void read_members(DwarfReader *reader, TypeId id, bool unless_class)
{
    Type *record = type_at(reader->types, id);
    Die die = die_at(origin_of(reader, id)->entry);
    if (unless_class && is_cxx_class(&die)) {
        record->layout_undetermined = is_from_c_header(record);
        die_release(&die);
        return;
    }
    size_t first = reader->members.count;
    uint32_t least_align = 0;
    die_each_child (child, &die) {
        if (child.tag != DW_TAG_member && child.tag != DW_TAG_inheritance)
            continue;
        DieFacts facts;
        die_read(&child, &facts);
        if (facts.is_declaration || (!facts.name && facts.bit_size.is_present))
            continue;
        Member member = {.name = keep_string(reader, facts.name),
                         .type = read_type(reader, facts.type),
                         .bit_width = (uint16_t)facts.bit_size.value,
                         .where = entry_location(reader, &child, &facts)};
        member.is_byte_swapped = is_byte_swapped(reader, facts.type);
        member.bit_offset = bit_offset_of(reader, &facts, member.type);
        drop_full_width(reader->types, &member);
        /* clang gives what the attribute asked for, even where `#pragma pack` overruled it. */
        if (facts.alignment > least_align && record->size % facts.alignment == 0 &&
            member.bit_offset / 8 % facts.alignment == 0)
            least_align = (uint32_t)facts.alignment;
        vec_push(&reader->scratch, &reader->members, member);
    }
    record->is_passed_by_address =
        !reader->is_c && forbids_bitwise_copy(reader, &die, record->name);
    die_release(&die);
    pop_members(reader, first, record);
    record->layout_undetermined = false;
    record->align = least_align;
    record->is_unread = false;
    record->is_complete = true;
    if (!record->member_count && record->size == 1)
        record->size = 0; /* as C has it */
}

static void visit_record(DwarfReader *reader, Visit visit)
{
    Type *record = type_at(reader->types, visit.type);
    const char *name = record->name ? record->name : visit.alias;
    Reach listed = name ? (Reach)map_number(&reader->visibility, name) : REACH_NONE;
    Reach inside = reach_inside(reader, listed, name, visit);
    if (inside && record->is_unread)
        read_members(reader, visit.type, !visit.by_value && listed != REACH_PUBLIC);
    bool is_declaration = !record->is_complete && !record->is_unread && name;
    /* Only headers, or the definition in another unit, can tell this from an opaque handle. */
    if (is_declaration && reader->omits_definitions && !reader->options->header_types)
        record->layout_undetermined = true;
    if (is_declaration && (listed == REACH_PUBLIC || record->layout_undetermined))
        map_add(&reader->scratch, &reader->declared_only, name, NULL);
    for (uint32_t i = 0; inside && i < record->member_count; i++)
        vec_push(&reader->scratch, &reader->visits,
                 (Visit){record->members[i].type, inside, true, NULL});
}

void read_reached_records(DwarfReader *reader, TypeId root)
{
    vec_push(&reader->scratch, &reader->visits, (Visit){root, REACH_PUBLIC, true, NULL});
    while (reader->visits.count && !error_is_set(reader->error)) {
        Visit visit = reader->visits.items[--reader->visits.count];
        Type *type = type_at(reader->types, visit.type);
        uint8_t way = (uint8_t)(1U << (visit.reach * 2 + visit.by_value));
        if (visit.type < BUILTIN_TYPE_COUNT || origin_of(reader, visit.type)->ways_reached & way)
            continue;
        origin_of(reader, visit.type)->ways_reached |= way;
        if (type_is_record(type)) {
            visit_record(reader, visit);
            continue;
        }
        if (type->kind == TYPE_TYPEDEF)
            visit.alias = type->name;
        else if (type->kind != TYPE_QUALIFIED)
            visit.alias = NULL;
        if (type->kind == TYPE_POINTER || type->kind == TYPE_REFERENCE ||
            type->kind == TYPE_FUNCTION)
            visit.by_value = type->kind == TYPE_FUNCTION;
        for (uint32_t i = 0; i < type_edge_count(type); i++) {
            visit.type = *type_edge(type, i);
            vec_push(&reader->scratch, &reader->visits, visit);
        }
    }
}

/* Until now `align` held only what the members' attributes asked for. */
static void settle(DwarfReader *reader, TypeId id, unsigned depth)
{
    TypeGraph *graph = reader->types;
    id = type_element(graph, id);
    Type *record = type_at(graph, id);
    if (!type_is_record(record) || !record->is_complete || origin_of(reader, id)->is_settled ||
        depth > LIMIT_TYPE_DEPTH)
        return;
    origin_of(reader, id)->is_settled = true;
    for (uint32_t i = 0; i < record->member_count; i++) {
        TypeId part = type_element(graph, record->members[i].type);
        settle(reader, part, depth + 1);
        record->is_passed_by_address |= type_at(graph, part)->is_passed_by_address;
    }
    uint32_t inferred = infer_alignment(graph, record);
    uint32_t stated = origin_of(reader, id)->stated_align;
    inferred = record->align > inferred ? record->align : inferred;
    record->align_stated = stated >= inferred && stated > natural_alignment(graph, record);
    record->align_inferred = !record->align_stated;
    record->align = stated > inferred ? stated : inferred;
}

/* A declaration is a handle after all if some unit defines its record in private. */
static void recognise_handles(DwarfReader *reader)
{
    Map private_names = {0};
    vec_each (type, &reader->types->nodes)
        if ((*type)->is_unread && (*type)->name && !is_from_c_header(*type))
            map_add(&reader->scratch, &private_names, (*type)->name, NULL);
    vec_each (type, &reader->types->nodes)
        if ((*type)->layout_undetermined && !(*type)->is_unread && (*type)->name &&
            map_has(&private_names, (*type)->name))
            (*type)->layout_undetermined = false;
}

void settle_records(DwarfReader *reader)
{
    recognise_handles(reader);
    for (TypeId id = 0; id < reader->types->nodes.count; id++)
        if (type_is_record(type_at(reader->types, id)))
            settle(reader, id, 0);
}
