/*
 * Conditions on C++ classes. Most ask whether a client can have derived from one, or made one: it
 * then has a vtable or a layout of its own, which a new library cannot change.
 */
#include "conditions.h"

#include "abicheck/platform/classes.h"
#include "abicheck/platform/itanium.h"
#include "abicheck/platform/layout.h"

/* Bounds a walk through classes that derive from each other in many ways. */
enum { MOST_VISITS = 4096 };

static const Type *old_class(const Judge *judge, const Change *change)
{
    return type_at(judge->older->types, change->pair->before);
}

/* No client can derive from it. */
static bool is_closed(const Type *record)
{
    return record->is_final || constructor_access(record) == ACCESS_PRIVATE;
}

static bool is_polymorphic(const Judge *judge, const Type *record)
{
    return has_member_of_kind(record, MEMBER_VIRTUAL_FUNCTION) ||
           slot_count(judge->older->types, record);
}

static bool derives_from(const TypeGraph *graph, const Type *derived, TypeId base)
{
    for (uint32_t i = 0; i < derived->member_count; i++)
        if (member_is_base(&derived->members[i]) &&
            type_resolve(graph, derived->members[i].type) == base)
            return true;
    return false;
}

/* Whether clients could make an object of it, or give the library one of their own. */
static bool invites_clients(const Judge *judge, TypeId id)
{
    unsigned uses = use_of(&judge->uses, id)->uses;
    return uses & (USE_PASSED_IN | USE_INITIALIZED | USE_BY_VALUE | USE_IN_ARRAY) ||
           (uses & USE_CALLED && !(uses & (USE_HANDED_OUT | USE_EMBEDDED)));
}

/*
 * Whether only the library makes objects of the class, and of all that derive from it. Without
 * `trusts_use` each must be closed; with it, it is enough that the API never takes one.
 */
static bool is_only_the_librarys(const Judge *judge, TypeId id, bool trusts_use, unsigned *visits)
{
    const TypeGraph *graph = judge->older->types;
    if (++*visits > MOST_VISITS ||
        (!is_closed(type_at(graph, id)) && (!trusts_use || invites_clients(judge, id))))
        return false;
    vec_each (holder, &use_of(&judge->uses, id)->holders)
        if (derives_from(graph, type_at(graph, *holder), id) &&
            !is_only_the_librarys(judge, *holder, trusts_use, visits))
            return false;
    return true;
}

static bool is_appended(const Judge *judge, const Change *change)
{
    vec_each (difference, &change->pair->differences)
        if (difference->kind == VIRTUAL_MOVED)
            return false;
    /* Without slots, a function that is declared before an old one has moved it. */
    const Type *after = type_at(judge->newer->types, change->pair->after);
    const Member *added = change->difference->new_member;
    if (added->slot != SLOT_UNDETERMINED || added < after->members ||
        added >= after->members + after->member_count)
        return true;
    size_t later = 0;
    for (const Member *member = added; member < after->members + after->member_count; member++)
        later += member->kind == MEMBER_VIRTUAL_FUNCTION;
    vec_each (difference, &change->pair->differences)
        later -= difference->kind == VIRTUAL_ADDED && difference->new_member >= added;
    return !later;
}

/* An inline or implicit constructor compiles the layout of the vtable into the client. */
static bool is_constructed_by_clients(const Type *record)
{
    bool declares_one = false;
    for (uint32_t i = 0; i < record->member_count; i++)
        declares_one |= member_is_constructor(record, &record->members[i]);
    return record->is_made_inline || !declares_one;
}

bool extends_closed_class(Judge *judge, const Change *change)
{
    return !is_constructed_by_clients(old_class(judge, change)) && is_appended(judge, change) &&
           is_only_the_librarys(judge, change->pair->before, false, &(unsigned){0});
}

/* An object of a client's class could also come in as one of its bases. */
static bool has_base_passed_in(const Judge *judge, const Type *record, unsigned *visits)
{
    for (uint32_t i = 0; i < record->member_count; i++) {
        TypeId base = record->members[i].type;
        if (member_is_base(&record->members[i]) &&
            (++*visits > MOST_VISITS || use_of(&judge->uses, base)->uses & USE_PASSED_IN ||
             has_base_passed_in(judge, type_resolved(judge->older->types, base), visits)))
            return true;
    }
    return false;
}

bool may_come_as_base(Judge *judge, const Change *change)
{
    return has_base_passed_in(judge, old_class(judge, change), &(unsigned){0});
}

bool is_only_handed_out(Judge *judge, const Change *change)
{
    TypeId id = change->pair->before;
    return use_of(&judge->uses, id)->uses & USE_HANDED_OUT &&
           is_only_the_librarys(judge, id, true, &(unsigned){0}) &&
           !may_come_as_base(judge, change);
}

bool extends_handed_out_class(Judge *judge, const Change *change)
{
    return is_appended(judge, change) && is_only_handed_out(judge, change);
}

/* NULL if none is exported. */
static const Entry *table_of(Arena *arena, const Abi *abi, TypeId id,
                             bool (*is_such)(const char *symbol))
{
    vec_each (entry, &abi->entries)
        if (is_such(entry->symbol.name) &&
            (type_resolve(abi->types, entry->type) == id ||
             (entry->type <= ID_VOID && same_string(type_name_of_table(arena, entry->symbol.name),
                                                    type_at(abi->types, id)->name))))
            return entry;
    return NULL;
}

/* 0 if none is exported. */
static uint64_t vtable_size(Arena *arena, const Abi *abi, TypeId id)
{
    const Entry *vtable = table_of(arena, abi, id, is_vtable);
    return vtable ? vtable->symbol.size : 0;
}

bool keeps_vtable_size(Judge *judge, const Change *change)
{
    uint64_t size = vtable_size(judge->arena, judge->older, change->pair->before);
    const Type *record = type_at(judge->newer->types, change->pair->after);
    size_t bases = 0;
    for (uint32_t i = 0; i < record->member_count; i++)
        bases += member_is_base(&record->members[i]);
    /* What overrides a function of the only base takes that one's slot. */
    if (!size && bases == 1 && change->difference->new_member->is_override)
        return true;
    return size && size == vtable_size(judge->arena, judge->newer, change->pair->after);
}

bool lacks_vtable_size(Judge *judge, const Change *change)
{
    return !vtable_size(judge->arena, judge->older, change->pair->before) ||
           !vtable_size(judge->arena, judge->newer, change->pair->after);
}

bool takes_tail_padding(Judge *judge, const Change *change)
{
    const Type *record = old_class(judge, change);
    if (!abi_knows(judge->older, FACT_CLASSES) || change->pair->is_resized ||
        record->layout_undetermined || is_closed(record) ||
        !lends_tail_padding(judge->older->types, record))
        return false;
    const Member *added = change->difference->new_member;
    return added->bit_offset + (added->bit_width ? added->bit_width : 8) >
           data_size(judge->older->types, record) * 8;
}

bool concerns_closed_class(Judge *judge, const Change *change)
{
    return is_closed(old_class(judge, change));
}

bool was_made_with_librarys_vtable(Judge *judge, const Change *change)
{
    const Type *record = old_class(judge, change);
    if (constructor_access(record) != ACCESS_PUBLIC || is_abstract(judge->older->types, record))
        return false;
    const Entry *vtable = table_of(judge->arena, judge->older, change->pair->before, is_vtable);
    return !judge->older->has_library || (vtable && vtable->offer != OFFER_COPY);
}

bool is_passed_without_layout(Judge *judge, const Change *change)
{
    return use_of(&judge->uses, change->pair->before)->uses & USE_BY_VALUE &&
           (old_class(judge, change)->layout_undetermined ||
            type_at(judge->newer->types, change->pair->after)->layout_undetermined);
}

bool may_be_freed_by_clients(Judge *judge, const Change *change)
{
    unsigned uses = use_of(&judge->uses, change->pair->before)->uses;
    return uses & USE_HANDED_OUT && !(uses & USE_BY_VALUE) && !is_closed(old_class(judge, change));
}

bool is_left_unset_in_padding(Judge *judge, const Change *change)
{
    const Type *record = old_class(judge, change);
    return record->is_made_inline && record->kind == TYPE_STRUCT && fits_in_padding(judge, change);
}

bool has_no_overriders(Judge *judge, const Change *change)
{
    const Type *record = old_class(judge, change);
    return !is_polymorphic(judge, record) || is_closed(record);
}

bool concerns_private_member(Judge *judge, const Change *change)
{
    (void)judge;
    const Member *member = change->difference->old_member;
    return member && member->access == ACCESS_PRIVATE && member->kind != MEMBER_VIRTUAL_FUNCTION;
}

bool concerns_static_base(Judge *judge, const Change *change)
{
    const Type *base = type_resolved(judge->older->types, change->difference->old_member->type);
    /* A class without virtual functions has its typeinfo in the library only to be thrown. */
    bool is_thrown = !is_polymorphic(judge, old_class(judge, change)) &&
                     table_of(judge->arena, judge->older, change->pair->before, is_typeinfo);
    return base->is_complete && !is_polymorphic(judge, base) && !is_thrown;
}

bool hides_dynamic_base(Judge *judge, const Change *change)
{
    const Member *member = change->difference->old_member;
    return member && member_is_base(member) && member->access == ACCESS_PUBLIC &&
           !concerns_static_base(judge, change);
}
