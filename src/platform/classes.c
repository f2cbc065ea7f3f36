#include "abicheck/platform/classes.h"

#include "abicheck/base/limits.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/layout.h"
#include "abicheck/platform/target.h"

#include <string.h>

/* Corrupt debug info can make a class its own base. */
enum { DEEPEST_BASE = 64, MOST_VISITS = 4096 };

bool is_method_type(const Type *function)
{
    return function->kind == TYPE_FUNCTION && function->member_count &&
           same_string(function->members[0].name, THIS_PARAMETER);
}

bool has_member_of_kind(const Type *record, MemberKind kind)
{
    for (uint32_t i = 0; i < record->member_count; i++)
        if (record->members[i].kind == kind)
            return true;
    return false;
}

/* Corrupt debug info can make a class its own part, hence the limit. */
static bool finds_virtual_base(const TypeGraph *graph, const Type *record, unsigned *visits)
{
    if (!type_is_record(record) || ++*visits > LIMIT_TYPE_DEPTH)
        return false;
    for (uint32_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        if (member->kind == MEMBER_VIRTUAL_BASE ||
            (member_is_part(member) &&
             finds_virtual_base(graph, type_at(graph, type_element(graph, member->type)), visits)))
            return true;
    }
    return false;
}

bool holds_virtual_base(const TypeGraph *graph, const Type *record)
{
    return finds_virtual_base(graph, record, &(unsigned){0});
}

bool names_constructor(const char *function, const char *class_name)
{
    if (!function || !class_name)
        return false;
    const char *own_name = unscoped_name(class_name);
    size_t length = strcspn(own_name, "<");
    return strncmp(function, own_name, length) == 0 && !function[length];
}

bool member_is_constructor(const Type *record, const Member *member)
{
    return member->kind == MEMBER_METHOD && names_constructor(member->name, record->name);
}

Access constructor_access(const Type *record)
{
    Access access = ACCESS_PRIVATE;
    bool declares_one = false;
    for (uint32_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        if (!member_is_constructor(record, member))
            continue;
        declares_one = true;
        access = member->access < access ? (Access)member->access : access;
    }
    return declares_one ? access : ACCESS_PUBLIC;
}

static bool has_own_vtable_pointer(const Type *record)
{
    for (uint32_t i = 0; i < record->member_count; i++)
        if (record->members[i].kind == MEMBER_FIELD &&
            same_string(record->members[i].name, VTABLE_POINTER))
            return true;
    return false;
}

/* At the start of a class there are only its primary base and empty ones. */
static const Type *base_at_start(const TypeGraph *graph, const Type *record)
{
    const Type *unknown = NULL;
    for (uint32_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        const Type *base = type_resolved(graph, member->type);
        if (member->kind != MEMBER_BASE || (member->bit_offset && !record->layout_undetermined))
            continue;
        if (!base->is_complete)
            unknown = unknown ? unknown : base;
        else if (base->layout_undetermined || base->size >= graph->target->processor->pointer_size)
            return base;
    }
    return unknown;
}

const Type *primary_base(const TypeGraph *graph, const Type *record)
{
    if (has_own_vtable_pointer(record))
        return NULL;
    const Type *primary = base_at_start(graph, record);
    /* A virtual base that holds nothing but its pointer shares it. */
    for (uint32_t i = 0; !primary && i < record->member_count; i++) {
        const Type *base = type_resolved(graph, record->members[i].type);
        if (record->members[i].kind == MEMBER_VIRTUAL_BASE &&
            (!base->is_complete || (base->size == graph->target->processor->pointer_size &&
                                    (has_own_vtable_pointer(base) || base_at_start(graph, base)))))
            primary = base;
    }
    return primary;
}

static bool finds_destructor(const TypeGraph *graph, const Type *record, unsigned *visits)
{
    for (uint32_t i = 0; i < record->member_count && ++*visits < MOST_VISITS; i++) {
        const Type *base = type_resolved(graph, record->members[i].type);
        if (!member_is_base(&record->members[i]))
            continue;
        for (uint32_t at = 0; at < base->member_count; at++)
            if (base->members[at].kind == MEMBER_VIRTUAL_FUNCTION &&
                member_is_destructor(&base->members[at]))
                return true;
        if (!base->is_complete || is_standard_name(base->name) ||
            finds_destructor(graph, base, visits))
            return true;
    }
    return false;
}

bool inherits_destructor(const TypeGraph *graph, const Type *record)
{
    return finds_destructor(graph, record, &(unsigned){0});
}

const Member *next_virtual(VtableWalk *walk)
{
    while (walk->record && walk->depth < DEEPEST_BASE) {
        const Type *record = walk->record;
        while (walk->next_member < record->member_count) {
            const Member *member = &record->members[walk->next_member++];
            if (member->kind == MEMBER_VIRTUAL_FUNCTION && member->name)
                return member;
        }
        walk->met_unknown_base |= !record->is_complete || is_standard_name(record->name);
        walk->record = primary_base(walk->graph, record);
        walk->next_member = 0;
        walk->depth++;
    }
    return NULL;
}

uint32_t slot_count(const TypeGraph *graph, const Type *record)
{
    uint32_t count = 0;
    VtableWalk walk = {graph, .record = record};
    for (const Member *member; (member = next_virtual(&walk));) {
        uint32_t end = member->slot +
                       (member_is_destructor(member) ? graph->target->cxx->destructor_slots : 1);
        if (member->slot != SLOT_UNDETERMINED && end > count)
            count = end;
    }
    return count;
}

const char *access_name(unsigned access)
{
    static const char *const names[] = {"public", "protected", "private"};
    return names[access];
}

/* Whether C could have it: no base, virtual function, constructor or hidden field, at any depth. */
static bool is_plain(const TypeGraph *graph, const Type *record, unsigned *visits)
{
    bool is_so = !record->is_passed_by_address;
    for (uint32_t i = 0; is_so && i < record->member_count && ++*visits < MOST_VISITS; i++) {
        const Member *member = &record->members[i];
        const Type *part = type_at(graph, type_element(graph, member->type));
        is_so = !member_is_base(member) && member->kind != MEMBER_VIRTUAL_FUNCTION &&
                !member_is_constructor(record, member) &&
                (member->kind != MEMBER_FIELD ||
                 (member->access == ACCESS_PUBLIC &&
                  (!type_is_record(part) || is_plain(graph, part, visits))));
    }
    return is_so;
}

bool lends_tail_padding(const TypeGraph *graph, const Type *record)
{
    return graph->target->cxx == &itanium_abi && record->kind == TYPE_STRUCT &&
           !is_plain(graph, record, &(unsigned){0});
}

bool is_returned_by_address(const TypeGraph *graph, const Type *type)
{
    return graph->target->cxx == &microsoft_abi && type_is_record(type) &&
           !is_plain(graph, type, &(unsigned){0});
}

uint64_t data_size(const TypeGraph *graph, const Type *record)
{
    uint64_t end = 0;
    for (uint32_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        uint64_t width = member_bits(graph, member);
        if (member_has_offset(member) && member->bit_offset + width > end)
            end = member->bit_offset + width;
    }
    return (end + 7) / 8;
}

bool is_abstract(const TypeGraph *graph, const Type *record)
{
    NumberMap overridden = {0};
    Arena scratch = {0};
    bool has_pure = false;
    VtableWalk walk = {graph, .record = record};
    for (const Member *member; !has_pure && (member = next_virtual(&walk));) {
        has_pure = member->is_pure && (!walk.depth || !number_map_get(&overridden, member->slot));
        number_map_put(&scratch, &overridden, member->slot, 1);
    }
    arena_release(&scratch);
    return has_pure;
}
