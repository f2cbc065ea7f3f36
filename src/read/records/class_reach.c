/* Decides which classes of a C++ API are read, once all its symbols have been found.
 *
 * Every unit that uses a class describes it again, or only declares it. One name is one class, so
 * each is read once, from whichever unit defines it. What a source file defines is private. A class
 * of the standard library is read only as far as its size and passing need, and then sealed: it
 * keeps its template arguments. */
#include "reach.h"

#include "abicheck/base/path.h"
#include "abicheck/model/file_kinds.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_spelling.h"

#include <string.h>

/* No processor passes a larger record in registers. */
enum { LARGEST_IN_REGISTERS = 64 };

bool is_sealed(const RecordReader *reader, const Type *record)
{
    return reads_classes(reader) && !reader->owns_standard && is_standard_name(record->name);
}

static TypeId declared_class(RecordReader *reader, const char *name)
{
    TypeId id = (TypeId)map_number(&reader->shared_types, name);
    if (!id) {
        name = arena_string(reader->types->arena, name);
        id = type_add(reader->types,
                      &(Type){.kind = TYPE_STRUCT, .name = name, .is_compiled = true});
        map_put_number(reader->scratch, &reader->shared_types, name, id);
    }
    return id;
}

/*
 * Takes a standard class's template arguments from its name, because gcc omits those of some
 * templates, and clang those of a class that it only declares. An argument that no unit defines
 * counts as only declared.
 */
static void find_arguments(RecordReader *reader, Type *record)
{
    Strings names = own_names_in(reader->scratch, record->name);
    Members members = {0};
    for (uint32_t i = 0; i < record->member_count; i++)
        vec_push(reader->scratch, &members, record->members[i]);
    vec_each (name, &names) {
        TypeId id = type_defined_as(reader, *name);
        id = id ? id : declared_class(reader, *name);
        bool is_known = false;
        vec_each (member, &members)
            is_known |= member->type == id;
        if (!is_known)
            vec_push(reader->scratch, &members,
                     (Member){.kind = MEMBER_TEMPLATE_ARGUMENT, .type = id});
    }

    type_set_members(reader->types, record, members.items, members.count);
}

static void visit_standard(RecordReader *reader, TypeId id, ClassReach reach)
{
    Type *record = type_at(reader->types, id);
    if (record->is_unread)
        read_members(reader, id);
    if (!has_member_of_kind(record, MEMBER_TEMPLATE_ARGUMENT))
        find_arguments(reader, record);
    for (uint32_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        bool is_part =
            member_is_part(member) &&
            type_is_record(type_at(reader->types, type_element(reader->types, member->type)));
        if (is_part || member->kind == MEMBER_TEMPLATE_ARGUMENT)
            plan_visit(reader, (Visit){member->type, reach, is_part, NULL});
    }
}

bool is_interface(RecordReader *reader, TypeId id)
{
    const Type *record = type_at(reader->types, id);
    if (!record->is_unread || is_from_source_file(record))
        return false;
    Outward outward = outward_of(reader, id);
    return outward.is_dynamic && (!outward.has_data || is_from_c_header(record));
}

/* `struct Box::Impl`, defined apart from its Box, is hidden on purpose. */
static bool is_defined_apart(RecordReader *reader, const Type *record)
{
    size_t length = scope_length(record->name);
    const MapEntry *outer = length ? map_find(&reader->shared_types, record->name, length) : NULL;
    const SourceFile *file =
        outer ? type_at(reader->types, (TypeId)(uintptr_t)outer->value)->where.file : NULL;
    return file && record->where.file &&
           !same_string(path_name(file->path), path_name(record->where.file->path));
}

static bool is_open_to_clients(RecordReader *reader, Visit visit, const char *name)
{
    const Type *record = type_at(reader->types, visit.type);
    Listing listed = listing_of_record(reader, name);
    if (visit.by_value || !name || listed == LISTED_OPEN)
        return true;
    if (listed == LISTED_OPAQUE)
        return is_from_include(record, &reader->options->missing_includes);
    if (!is_from_source_file(record))
        return reader->options->has_headers || !record->name || !is_defined_apart(reader, record);
    /*
     * A source file defines it. If the library has no header at all, clients must have a copy of
     * the class. But a header that only declares functions and handles leaves no trace in debug
     * info, so a class that looks like a handle stays closed.
     */
    const TypeOrigin *origin = origin_of(reader, visit.type);
    bool is_handle =
        visit.reach == REACH_CLASS_INSIDE || (origin->is_returned && !origin->is_operand);
    return !reader->has_own_headers && !strchr(name, '(') &&
           (!is_handle || record->is_complete || strchr(name, '<') ||
            outward_of(reader, visit.type).is_dynamic);
}

static ClassReach reach_through(ClassReach reach, const Member *member)
{
    bool is_inside = member->kind == MEMBER_FIELD && member->access == ACCESS_PRIVATE;
    return is_inside || reach == REACH_CLASS_INSIDE ? REACH_CLASS_INSIDE : REACH_CLASS;
}

void visit_class(RecordReader *reader, Visit visit)
{
    Type *record = type_at(reader->types, visit.type);
    if (is_sealed(reader, record)) {
        visit_standard(reader, visit.type,
                       visit.reach == REACH_CLASS ? REACH_CLASS : REACH_CLASS_INSIDE);
        return;
    }
    const char *name = record->name ? record->name : visit.alias;
    if (!record->is_complete && !record->is_unread && record->name)
        type_defined_as(reader, record->name);
    if (record->is_unread && is_open_to_clients(reader, visit, name))
        read_members(reader, visit.type);
    if (!record->is_complete && !record->is_unread) {
        /* Compilers do not describe a class whose vtable they leave to another file. A name that
         * is reserved for the system is one of its handles, as in a FILE. */
        record->layout_undetermined = !reader->options->has_headers && !(name && name[0] == '_');
        if (!record->name && name)
            map_add(reader->scratch, &reader->declared_only, name, NULL);
    }
    if (record->is_complete && !record->size && !record->member_count)
        record->size = 1; /* as C++ has it */
    for (uint32_t i = 0; i < record->member_count; i++)
        plan_visit(reader, (Visit){record->members[i].type,
                                   reach_through(visit.reach, &record->members[i]), true, NULL});
}

bool is_private_class(RecordReader *reader, TypeId id, ClassReach reach)
{
    const Type *record = type_at(reader->types, id);
    return type_is_record(record) && record->name && (record->is_unread || record->is_complete) &&
           !is_open_to_clients(reader, (Visit){.type = id, .reach = reach}, record->name);
}

void note_handles(RecordReader *reader, TypeId function)
{
    const TypeGraph *graph = reader->types;
    Type *type = type_at(graph, function);
    for (uint32_t i = 0; type->kind == TYPE_FUNCTION && i < type_edge_count(type); i++) {
        const Type *value = type_resolved(graph, *type_edge(type, i));
        const Type *pointee = type_resolved(graph, value->target);
        if (value->kind == TYPE_REFERENCE || (i == 1 && is_method_type(type)))
            origin_of(reader, type_resolve(graph, value->target))->is_operand = true;
        else if (value->kind == TYPE_POINTER && (!i || pointee->kind == TYPE_POINTER))
            origin_of(reader, type_resolve(graph, i ? pointee->target : value->target))
                ->is_returned = true;
    }
}

void note_source_file(RecordReader *reader, const char *path)
{
    static const char *const elsewhere[] = {
        "/usr/include/",    "/usr/lib",   "/include/c++/",  "/lib/gcc/",
        "/lib/clang/",      "<built-in>", "/Windows Kits/", "/Microsoft Visual Studio/",
        "mingw32/include/", ".sdk/"};
    for (size_t i = 0; i < COUNT_OF(elsewhere); i++)
        if (strstr(path, elsewhere[i]))
            return;
    reader->has_own_headers |= !is_source_path(path);
}

void read_declared_classes(RecordReader *reader)
{
    vec_each (name, &reader->options->public_types) {
        TypeId known = (TypeId)map_number(&reader->shared_types, *name);
        read_reached_records(reader, known ? known : type_defined_as(reader, *name), REACH_CLASS);
    }
}

void seal_standard_classes(RecordReader *reader)
{
    vec_each (node, &reader->types->nodes) {
        Type *record = *node;
        if (!type_is_record(record) || !is_sealed(reader, record))
            continue;
        bool keeps_parts = !record->is_passed_by_address && record->size <= LARGEST_IN_REGISTERS;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < record->member_count; i++)
            if (record->members[i].kind == MEMBER_TEMPLATE_ARGUMENT || keeps_parts)
                record->members[kept++] = record->members[i];
        record->member_count = kept;
        record->layout_undetermined =
            origin_of(reader, (TypeId)(node - reader->types->nodes.items))->stands_for_many;
    }
}
