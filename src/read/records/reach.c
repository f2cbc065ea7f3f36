/*
 * Reads the members of the records that clients can see, and of no others: behind a C handle there
 * may be a whole C++ program.
 *
 * The walk follows every edge from an export's type. A record that is held by value is always read.
 * Behind a pointer, the headers decide:
 *
 *     struct box { struct lid lid; struct state *state; };    `lid` is read
 *     struct state;                                            `state` is not
 *
 * Without headers, a record is read if a C header defined it, and not if a source file did. One
 * type can be met in several ways, and is visited once for each. class_reach.c has the rules of
 * C++.
 */
#include "reach.h"

#include "abicheck/platform/binary_format.h"

RecordReader record_reader(const RecordSource *source, void *format, Arena *scratch, Error *error,
                           const DebugOptions *options, TypeGraph *types, const Library *library)
{
    return (RecordReader){source,
                          format,
                          scratch,
                          error,
                          options,
                          types,
                          .owns_standard = is_standard_library(library->soname)};
}

Listing listing_of_record(const RecordReader *reader, const char *name)
{
    const DebugOptions *options = reader->options;
    if (name && options->open_records && map_has(options->open_records, name))
        return LISTED_OPEN;
    bool is_opaque = name && options->opaque_records && map_has(options->opaque_records, name);
    return is_opaque ? LISTED_OPAQUE : NOT_LISTED;
}

/* The reach that a record's members get, or REACH_NONE if it stays unread. Of a record that no
 * header mentions, the file that defined it decides. One from a source file is still read if a
 * public record points to it: on the other side a header may define it, and the two must be
 * compared. */
static ClassReach reach_inside(RecordReader *reader, Listing listed, const char *name, Visit visit)
{
    Type *record = type_at(reader->types, visit.type);
    if (listed == LISTED_OPEN)
        return REACH_PUBLIC;
    const Strings *missing = &reader->options->missing_includes;
    if ((listed == NOT_LISTED || missing->count) && record->is_unread && !record->where.file &&
        reader->source->locate)
        record->where = reader->source->locate(reader->format, visit.type);
    if (visit.by_value || !name)
        return visit.reach;
    if (listed == LISTED_OPAQUE)
        return is_from_include(record, missing) ? REACH_UNLISTED : REACH_NONE;
    if (!reader->options->has_headers)
        return is_from_c_header(record) ? REACH_PUBLIC : REACH_NONE;
    return is_from_c_header(record) || visit.reach == REACH_PUBLIC ? REACH_UNLISTED : REACH_NONE;
}

static void read_c_record(RecordReader *reader, TypeId id, bool unless_class)
{
    Type *record = type_at(reader->types, id);
    if (unless_class && outward_of(reader, id).is_class) {
        record->layout_undetermined = is_from_c_header(record);
        return;
    }
    read_members(reader, id);
    if (!record->member_count && record->size == 1)
        record->size = 0; /* as C has it */
}

void plan_visit(RecordReader *reader, Visit visit)
{
    vec_push(reader->scratch, &reader->visits, visit);
}

static void visit_record(RecordReader *reader, Visit visit)
{
    Type *record = type_at(reader->types, visit.type);
    const char *name = record->name ? record->name : visit.alias;
    if (reads_classes(reader) && !record->is_complete && !record->is_unread && record->name)
        type_defined_as(reader, record->name);
    if (reads_classes(reader) && (is_sealed(reader, record) || is_interface(reader, visit.type))) {
        visit_class(reader, visit);
        return;
    }
    Listing listed = listing_of_record(reader, name);
    ClassReach inside = reach_inside(reader, listed, name, visit);
    if (inside && record->is_unread)
        read_c_record(reader, visit.type, !visit.by_value && listed != LISTED_OPEN);
    bool is_declaration = !record->is_complete && !record->is_unread && name;
    /* Only headers, or the definition in another unit, can tell this from an opaque handle. */
    if (is_declaration && reader->omits_definitions && !reader->options->has_headers)
        record->layout_undetermined = true;
    if (is_declaration && (listed == LISTED_OPEN || record->layout_undetermined))
        map_add(reader->scratch, &reader->declared_only, name, NULL);
    for (uint32_t i = 0; inside && i < record->member_count; i++)
        plan_visit(reader, (Visit){record->members[i].type, inside, true, NULL});
}

void read_reached_records(RecordReader *reader, TypeId root, ClassReach reach)
{
    plan_visit(reader, (Visit){root, reach, true, NULL});
    while (reader->visits.count && !error_is_set(reader->error)) {
        Visit visit = reader->visits.items[--reader->visits.count];
        Type *type = type_at(reader->types, visit.type);
        uint16_t way = (uint16_t)(1U << (visit.reach * 2 + visit.by_value));
        if (visit.type < BUILTIN_TYPE_COUNT || origin_of(reader, visit.type)->ways_reached & way)
            continue;
        origin_of(reader, visit.type)->ways_reached |= way;
        if (type_is_record(type)) {
            (visit.reach >= REACH_CLASS ? visit_class : visit_record)(reader, visit);
            continue;
        }
        if (type->kind == TYPE_TYPEDEF)
            visit.alias = type->name;
        else if (type->kind != TYPE_QUALIFIED)
            visit.alias = NULL;
        if (type->kind == TYPE_POINTER || type->kind == TYPE_REFERENCE ||
            type->kind == TYPE_MEMBER_POINTER || type->kind == TYPE_FUNCTION)
            visit.by_value = type->kind == TYPE_FUNCTION;
        for (uint32_t i = 0; i < type_edge_count(type); i++) {
            visit.type = *type_edge(type, i);
            plan_visit(reader, visit);
        }
    }
}

TypeOrigin *origin_of(RecordReader *reader, TypeId id)
{
    while (reader->origins.count <= id)
        vec_push(reader->scratch, &reader->origins, (TypeOrigin){0});
    return &reader->origins.items[id];
}
