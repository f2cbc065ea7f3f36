/* Works out what debug info leaves unsaid of a record, from its parts: its alignment, how it is
 * passed, and the slots of its destructor. */
#include "reach.h"

#include "abicheck/base/limits.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/layout.h"
#include "abicheck/platform/target.h"

static VtableShape shape_of(RecordReader *reader, const Type *primary, const Type *record)
{
    for (uint32_t i = 0; primary && i < record->member_count; i++) {
        TypeId id = type_resolve(reader->types, record->members[i].type);
        if (type_at(reader->types, id) == primary)
            return primary->is_complete ? origin_of(reader, id)->vtable
                                        : (VtableShape){.is_unknown = true};
    }
    return (VtableShape){0};
}

/* A class's new virtual functions follow its primary base's in the order of their declaration. An
 * implicit destructor comes last. */
static VtableShape place_destructor(RecordReader *reader, Type *record)
{
    VtableShape shape = shape_of(reader, primary_base(reader->types, record), record);
    Member *destructor = NULL;
    bool inherits_destructor = false;
    for (uint32_t i = 0; i < record->member_count; i++) {
        Member *member = &record->members[i];
        if (member_is_base(member))
            inherits_destructor |=
                origin_of(reader, type_resolve(reader->types, member->type))->vtable.has_destructor;
        if (member->kind != MEMBER_VIRTUAL_FUNCTION)
            continue;
        if (member_is_destructor(member)) {
            destructor = member;
            shape.destructor_slot = shape.has_destructor ? shape.destructor_slot : shape.slot_count;
            shape.slot_count += shape.has_destructor ? 0 : 2;
            shape.has_destructor = true;
        } else if (member->slot != SLOT_UNDETERMINED && member->slot >= shape.slot_count) {
            shape.slot_count = member->slot + 1;
        }
    }
    if (inherits_destructor && !shape.has_destructor) {
        shape.destructor_slot = shape.slot_count;
        shape.slot_count += 2;
        shape.has_destructor = true;
    }
    if (destructor && !shape.is_unknown)
        destructor->slot = shape.destructor_slot;
    return shape;
}

/* A class that is only declared nearly always has a pointer in it, as it has a vtable or is a
 * string. */
static uint32_t alignment_of_unknown(const TypeGraph *graph, const Type *record, const Member *part)
{
    uint32_t align = graph->target->processor->pointer_size;
    return record->size % align || part->bit_offset / 8 % align ? 1 : align;
}

/* Settles the parts first. On entry `align` is only what the members' attributes ask for. */
static void settle(RecordReader *reader, TypeId id, unsigned depth)
{
    TypeGraph *graph = reader->types;
    Type *record = type_at(graph, id);
    if (!type_is_record(record) || !record->is_complete || origin_of(reader, id)->is_settled ||
        depth > LIMIT_TYPE_DEPTH)
        return;
    origin_of(reader, id)->is_settled = true;
    uint32_t inferred = record->align;
    for (uint32_t i = 0; i < record->member_count; i++) {
        if (!member_is_part(&record->members[i]))
            continue;
        TypeId part = type_element(graph, record->members[i].type);
        settle(reader, part, depth + 1);
        bool is_unknown = reads_classes(reader) && type_is_record(type_at(graph, part)) &&
                          !type_at(graph, part)->is_complete;
        uint32_t align = is_unknown ? alignment_of_unknown(graph, record, &record->members[i]) : 1;
        inferred = align > inferred ? align : inferred;
        /* A part whose constructors are only deleted does not make gcc pass the whole by address.
         */
        if ((origin_of(reader, part)->runs_code || is_unknown) &&
            !origin_of(reader, id)->has_stated_passing)
            record->is_passed_by_address = origin_of(reader, id)->runs_code = true;
    }
    if (graph->target->cxx == &itanium_abi) {
        VtableShape vtable = place_destructor(reader, record);
        origin_of(reader, id)->vtable = vtable;
    }
    uint32_t fitting = infer_alignment(graph, record);
    uint32_t stated = origin_of(reader, id)->stated_align;
    inferred = fitting > inferred ? fitting : inferred;
    record->align_stated = stated >= inferred && stated > natural_alignment(graph, record);
    record->align_inferred = !record->align_stated;
    record->align = stated > inferred ? stated : inferred;
}

/* A declaration is a handle after all if some unit defines its record in private. */
static void recognise_handles(RecordReader *reader)
{
    Map private_names = {0};
    vec_each (type, &reader->types->nodes)
        if ((*type)->is_unread && (*type)->name && !is_from_c_header(*type))
            map_add(reader->scratch, &private_names, (*type)->name, NULL);
    vec_each (type, &reader->types->nodes)
        if ((*type)->layout_undetermined && !(*type)->is_unread && (*type)->name &&
            map_has(&private_names, (*type)->name))
            (*type)->layout_undetermined = false;
}

void settle_records(RecordReader *reader)
{
    recognise_handles(reader);
    for (TypeId id = 0; id < reader->types->nodes.count; id++)
        settle(reader, id, 0);
    seal_standard_classes(reader);
}
