/* A record's fields, and of a class also its bases, virtual functions and constructors. */
#include "anonymous.h"
#include "pdb_reader.h"

#include "abicheck/platform/classes.h"
#include "abicheck/platform/layout.h"

#include <string.h>

enum { IS_COMPILER_MADE = 0x100, DEEPEST_BASE = 64, NO_PRIMARY = 1 };
typedef enum MethodKind {
    PLAIN,
    OVERRIDES,
    STATIC,
    FRIEND,
    INTRODUCES,
    PURE_OVERRIDES,
    PURE_INTRODUCES
} MethodKind;

static MethodKind kind_of(const ListedField *method)
{
    return (MethodKind)(method->attributes >> 2 & 7);
}

static bool is_virtual(const ListedField *field)
{
    return field->kind == LF_ONEMETHOD &&
           (kind_of(field) == OVERRIDES || kind_of(field) >= INTRODUCES);
}

/* The compiler's own function stands in the destructor's slot. */
static bool is_destructor(const ListedField *method)
{
    return method->name[0] == '~' || same_string(method->name, "__vecDelDtor");
}

/* What an overrider has in common with the function that it overrides. */
static uint64_t signature_of(PdbReader *reader, const ListedField *method)
{
    Leaf function = leaf_at(reader, method->type);
    if (is_destructor(method) || function.kind != LF_MFUNCTION)
        return 0;
    take_bytes(&function.body, 16);
    const Type *type = type_at(reader->records.types, read_pdb_type(reader, method->type));
    return hash_mix(
        hash_mix(hash_bytes(method->name, strlen(method->name)), take_number(&function.body, 4)),
        type->qualifiers);
}

/*
 * Records the slots that a class introduces, and returns its primary base. An overrider does not
 * state its slot, so `find_slot` looks for its signature up the chain of primary bases.
 */
static uint32_t note_slots(PdbReader *reader, uint32_t class)
{
    uint32_t primary = number_map_get(&reader->primaries, class);
    if (primary)
        return primary;
    Arena scratch = {0};
    ListedFields fields = fields_at(reader, &scratch, tag_at(reader, class).fields);
    uint32_t word = reader->records.types->target->processor->pointer_size;
    primary = NO_PRIMARY;
    vec_each (field, &fields) {
        uint32_t base =
            field->kind == LF_BCLASS && !field->number ? definition_of(reader, field->type) : 0;
        if (base && (tag_at(reader, base).size >= word ||
                     (primary == NO_PRIMARY && tag_at(reader, base).is_forward)))
            primary = base;
        if (is_virtual(field) && field->number >= 0)
            number_map_put(&reader->scratch, &reader->slots,
                           hash_mix(signature_of(reader, field), class),
                           (uint32_t)field->number / word + 1);
    }
    arena_release(&scratch);
    number_map_put(&reader->scratch, &reader->primaries, class, primary);
    return primary;
}

/* False if it overrides only a function of another base's table, and so has no slot in this one. */
static bool find_slot(PdbReader *reader, uint32_t class, const ListedField *method, uint32_t *slot)
{
    uint64_t signature = signature_of(reader, method);
    *slot = SLOT_UNDETERMINED;
    for (unsigned depth = 0; depth < DEEPEST_BASE && class != NO_PRIMARY; depth++) {
        uint32_t primary = note_slots(reader, class);
        uint32_t found = number_map_get(&reader->slots, hash_mix(signature, class));
        if (found)
            *slot = found - 1;
        if (found || tag_at(reader, class).is_forward)
            return true;
        class = primary;
    }
    return false;
}

typedef struct RecordReading {
    PdbReader *reader;
    Arena scratch;
    Type *record;
    uint32_t index;
    Members bases, fields, virtuals, constructors;
    bool has_vtable_pointer, runs_code;
} RecordReading;

static Member member_of(const RecordReading *reading, const ListedField *field, MemberKind kind)
{
    PdbReader *reader = reading->reader;
    uint32_t access = field->attributes & 3;
    return (Member){
        .name = *field->name ? intern(reader->arena, &reader->strings, field->name) : NULL,
        .kind = (uint8_t)kind,
        .access = (uint8_t)(access && reads_classes(reader) ? 3 - access : ACCESS_PUBLIC),
        .where = reading->record->where};
}

static void read_field(RecordReading *reading, const ListedField *field)
{
    PdbReader *reader = reading->reader;
    Member member = member_of(reading, field, MEMBER_FIELD);
    Leaf leaf = leaf_at(reader, field->type);
    member.bit_offset = (uint64_t)field->number * 8;
    member.type =
        read_pdb_type(reader, leaf.kind == LF_BITFIELD ? take_number(&leaf.body, 4) : field->type);
    if (leaf.kind == LF_BITFIELD) {
        member.bit_width = (uint16_t)take_number(&leaf.body, 1);
        member.bit_offset += take_number(&leaf.body, 1);
        drop_full_width(reader->records.types, &member);
    }
    if (member.name || leaf.kind != LF_BITFIELD)
        vec_push(&reading->scratch, &reading->fields, member);
}

static void read_base(RecordReading *reading, const ListedField *field)
{
    bool is_virtual_base = field->kind == LF_VBCLASS;
    Member member = member_of(reading, field, is_virtual_base ? MEMBER_VIRTUAL_BASE : MEMBER_BASE);
    member.type =
        type_resolve(reading->reader->records.types, read_pdb_type(reading->reader, field->type));
    member.bit_offset = is_virtual_base ? 0 : (uint64_t)field->number * 8;
    reading->runs_code |= is_virtual_base;
    if (!reads_classes(reading->reader))
        member.kind = MEMBER_FIELD;
    if (reads_classes(reading->reader) || !is_virtual_base)
        vec_push(&reading->scratch, &reading->bases, member);
}

static bool takes_own_class(const RecordReading *reading, TypeId method)
{
    const TypeGraph *graph = reading->reader->records.types;
    const Type *function = type_at(graph, method);
    const Type *first =
        type_resolved(graph, function->member_count == 1 ? function->members[0].type : NO_TYPE);
    return first->kind == TYPE_REFERENCE && type_resolved(graph, first->target) == reading->record;
}

static void read_method(RecordReading *reading, const ListedField *field)
{
    PdbReader *reader = reading->reader;
    Member member =
        member_of(reading, field, is_virtual(field) ? MEMBER_VIRTUAL_FUNCTION : MEMBER_METHOD);
    /* An instance's constructor may have its arguments in its name. */
    const char *own = arena_substring(&reading->scratch, field->name, strcspn(field->name, "<"));
    bool is_constructor = names_constructor(own, reading->record->name);
    reading->runs_code |= is_virtual(field);
    if (field->attributes & IS_COMPILER_MADE || !member.name ||
        (!is_virtual(field) && !is_constructor && !is_destructor(field)))
        return;
    member.type = read_pdb_type(reader, field->type);
    if (is_constructor || is_destructor(field))
        member.name = intern(reader->arena, &reader->strings, own);
    reading->runs_code |=
        is_destructor(field) || (is_constructor && takes_own_class(reading, member.type));
    member.is_pure = kind_of(field) >= PURE_OVERRIDES;
    if (!reads_classes(reader) ||
        type_at(reader->records.types, member.type)->kind != TYPE_FUNCTION)
        return;
    if (is_virtual(field) && find_slot(reader, reading->index, field, &member.slot))
        vec_push(&reading->scratch, &reading->virtuals, member);
    else if (is_constructor && !is_virtual(field) && !is_sealed(&reader->records, reading->record))
        vec_push(&reading->scratch, &reading->constructors, member);
}

/*
 * CodeView does not tell `= default` from a body, so the headers' word counts where there is one.
 */
static void settle_passing(RecordReading *reading, TypeId id)
{
    RecordReader *records = &reading->reader->records;
    const DebugOptions *options = records->options;
    const char *name = reading->record->name;
    bool is_declared = name && options->has_headers && options->open_records &&
                       options->copied_by_code && map_has(options->open_records, name);
    reading->record->is_passed_by_address =
        reading->runs_code && (!is_declared || map_has(options->copied_by_code, name));
    origin_of(records, id)->runs_code = reading->record->is_passed_by_address;
}

static void read_members(void *format, TypeId id)
{
    PdbReader *reader = format;
    TypeGraph *graph = reader->records.types;
    RecordReading reading = {reader, .record = type_at(graph, id),
                             .index = number_map_get(&reader->index_of_type, id)};
    Arena *scratch = &reading.scratch;
    ListedFields listed = fields_at(reader, scratch, tag_at(reader, reading.index).fields);
    vec_each (field, &listed) {
        if (field->kind == LF_MEMBER)
            read_field(&reading, field);
        else if (field->kind == LF_BCLASS || field->kind == LF_BINTERFACE ||
                 field->kind == LF_VBCLASS)
            read_base(&reading, field);
        else if (field->kind == LF_ONEMETHOD)
            read_method(&reading, field);
        reading.has_vtable_pointer |= field->kind == LF_VFUNCTAB;
    }
    Members members = reading.bases;
    if (reading.has_vtable_pointer)
        vec_push(scratch, &members, (Member){VTABLE_POINTER, .type = type_pointer(graph, ID_VOID)});
    Members fields = regroup_fields(scratch, graph, reading.record, reading.fields);
    vec_append(scratch, &members, &fields);
    vec_append(scratch, &members, &reading.virtuals);
    vec_append(scratch, &members, &reading.constructors);
    type_set_members(graph, reading.record, members.items, members.count);
    reading.record->is_unread = false;
    reading.record->is_complete = true;
    settle_passing(&reading, id);
    arena_release(scratch);
}

static Outward outward_of(void *format, TypeId id)
{
    PdbReader *reader = format;
    Arena scratch = {0};
    Tag tag = tag_at(reader, number_map_get(&reader->index_of_type, id));
    Outward outward = {.is_class = tag.is_class || (tag.name && strchr(tag.name, '<'))};
    ListedFields fields = fields_at(reader, &scratch, tag.fields);
    vec_each (field, &fields) {
        outward.is_dynamic |= is_virtual(field) || field->kind == LF_VBCLASS;
        outward.has_data |= field->kind == LF_MEMBER;
    }
    arena_release(&scratch);
    return outward;
}

static TypeId defined_as(void *format, const char *name)
{
    PdbReader *reader = format;
    bool is_indexed = reader->by_plain_name.entries.count > 0;
    for (size_t i = 0; !is_indexed && i < reader->definitions.entries.count; i++) {
        uint32_t index = ((const Indexes *)reader->definitions.entries.items[i].value)->items[0];
        const char *written = tag_at(reader, index).name;
        map_put_number(&reader->scratch, &reader->by_plain_name,
                       written ? usual_name(reader, written) : "", index);
    }
    uint32_t index = *name ? (uint32_t)map_number(&reader->by_plain_name, name) : 0;
    return index ? read_pdb_type(reader, index) : NO_TYPE;
}

const RecordSource pdb_records = {read_members, NULL, outward_of, defined_as};
