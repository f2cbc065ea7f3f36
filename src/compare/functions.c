/* Compares signatures: each value by its type, and by how it is handed over. */
#include "pairs.h"

#include "abicheck/model/spell.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/layout.h"
#include "abicheck/platform/passing.h"

enum { MOST_PARAMETERS_MATCHED = 64 };

/* Says why, if the class is no longer trivial: no other difference would. */
static const char *passing_text(Arena *arena, const Type *type, const Type *other,
                                const Passing *passing)
{
    const char *text = spell_passing(arena, passing);
    return type->is_passed_by_address && !other->is_passed_by_address && type->name
               ? arena_printf(arena, "%s, as %s is not trivial to copy or destroy", text,
                              type->name)
               : text;
}

static void compare_passing(Comparison *comparison, Pair *pair, Site site, TypeId before,
                            TypeId after)
{
    const Type *first = type_resolved(comparison->before, before);
    const Type *second = type_resolved(comparison->after, after);
    /* A header does not tell how C++ copies a record. */
    if ((first->is_passed_by_address && type_is_record(second) && !second->is_compiled) ||
        (second->is_passed_by_address && type_is_record(first) && !first->is_compiled))
        return;
    Passing (*passing_of)(const TypeGraph *, TypeId) =
        site.kind == SITE_RESULT ? passing_of_result : passing_of_argument;
    Passing older = passing_of(comparison->before, before);
    Passing newer = passing_of(comparison->after, after);
    if (passings_differ(&older, &newer))
        add_difference(comparison, pair, site, DIFFERENT_PASSING,
                       passing_text(comparison->arena, first, second, &older),
                       passing_text(comparison->arena, second, first, &newer));
}

/* What a value's type alone does not show: how it is handed over. */
static void compare_handover(Comparison *comparison, Pair *pair, Site site, TypeId before,
                             TypeId after)
{
    if (comparison->mode == COMPARE_COPIES && before == after)
        return;
    size_t known = pair->differences.count;
    compare_types(comparison, pair, site, before, after);
    const Type *first = type_resolved(comparison->before, before);
    const Type *second = type_resolved(comparison->after, after);
    bool changes_sign = first->kind == TYPE_ENUM
                            ? enumerator_turns_negative(first, second, first->size * 8)
                            : second->kind == TYPE_INTEGER && first->is_signed != second->is_signed;
    if (changes_sign && first->size == second->size &&
        is_widened_by_sign(comparison->before, before)) {
        pair->differences.count = known;
        add_difference(comparison, pair, site, DIFFERENT_EXTENSION,
                       spell_type_in_full(comparison->arena, comparison->before, before),
                       spell_type_in_full(comparison->arena, comparison->after, after));
    }
    bool already_differs = pair->differences.count > known &&
                           vec_last(&pair->differences)->kind == DIFFERENT_REPRESENTATION;
    if ((!type_is_record(first) && !type_is_record(second)) || already_differs)
        return;
    Extent old_extent = type_extent(comparison->before, before);
    Extent new_extent = type_extent(comparison->after, after);
    if (lacks_members(comparison->before, before) && comparison->mode == COMPARE_RELEASES)
        add_unknown(comparison, pair, site, UNKNOWN_MEMBERS);
    else if (old_extent.size == new_extent.size)
        compare_passing(comparison, pair, site, before, after);
    else if (type_is_opaque(first) && old_extent.is_known && new_extent.is_known)
        /* An empty record is a handle only behind a pointer. */
        add_byte_difference(comparison, pair, site, DIFFERENT_SIZE, old_extent.size,
                            new_extent.size);
}

static void compare_results(Comparison *comparison, Pair *pair, TypeId before, TypeId after)
{
    /* Only the library's own functions may start to return something: a callback would not. */
    if (pair->is_symbol && type_resolve(comparison->before, before) == ID_VOID &&
        result_can_be_ignored(comparison->after, after))
        add_difference(comparison, pair, (Site){.kind = SITE_RESULT}, RESULT_GAINED, "void",
                       spell_type_in_full(comparison->arena, comparison->after, after));
    else
        compare_handover(comparison, pair, (Site){.kind = SITE_RESULT}, before, after);
}

static void differ_in_signature(Comparison *comparison, Pair *pair, ChangeKind kind)
{
    const char *name = pair->is_symbol && !is_mangled(pair->name) ? pair->name : "(*)";
    add_difference(comparison, pair, (Site){0}, kind,
                   spell_declaration(comparison->arena, comparison->before,
                                     type_resolve(comparison->before, pair->before), name),
                   spell_declaration(comparison->arena, comparison->after,
                                     type_resolve(comparison->after, pair->after), name));
}

/* Where a parameter of this name stands; `member_count` if there is none. */
static uint32_t position_of(const Type *function, const char *name)
{
    uint32_t index = 0;
    while (index < function->member_count &&
           !(name && same_string(function->members[index].name, name)))
        index++;
    return index;
}

static bool names_trade_places(const Type *first, const Type *second, uint32_t index)
{
    /* Two parameters can have one name, if that is really an unknown macro. */
    const char *name = first->members[index].name;
    if (name && second->members[index].name && same_string(name, second->members[index].name))
        return false;
    uint32_t went_to = position_of(second, first->members[index].name);
    uint32_t came_from = position_of(first, second->members[index].name);
    return went_to != index && went_to < second->member_count && came_from < first->member_count;
}

/*
 * One parameter may change from one of these to another without harm, as from an integer to a
 * handle. Two parameters that change in opposite ways have been swapped.
 */
typedef enum Carrier {
    CARRIER_NONE,
    CARRIER_INTEGER,
    CARRIER_VOID_POINTER,
    CARRIER_OTHER_POINTER
} Carrier;

static Carrier carrier_of(const TypeGraph *graph, const Type *function, uint32_t index)
{
    const Type *type = type_resolved(graph, function->members[index].type);
    if (type->kind != TYPE_POINTER)
        return type->kind == TYPE_INTEGER ? CARRIER_INTEGER : CARRIER_NONE;
    TypeKind pointee = type_resolved(graph, type->target)->kind;
    if (pointee == TYPE_UNKNOWN)
        return CARRIER_NONE;
    return pointee == TYPE_VOID ? CARRIER_VOID_POINTER : CARRIER_OTHER_POINTER;
}

static bool types_trade_places(const Comparison *comparison, const Type *first, const Type *second,
                               uint32_t index)
{
    Carrier was = carrier_of(comparison->before, first, index);
    Carrier is = carrier_of(comparison->after, second, index);
    if (was == is || !was || !is)
        return false;
    bool keeps_name = position_of(second, first->members[index].name) == index;
    if (keeps_name && was != CARRIER_INTEGER && is != CARRIER_INTEGER)
        return false;
    for (uint32_t i = 0; i < first->member_count; i++)
        if (carrier_of(comparison->before, first, i) == is &&
            carrier_of(comparison->after, second, i) == was)
            return true;
    return false;
}

static const char *bound_text(Arena *arena, const Member *parameter)
{
    return arena_printf(arena, "%u element%s", parameter->bound, plural(parameter->bound));
}

static void compare_parameter(Comparison *comparison, Pair *pair, const Type *first,
                              const Type *second, uint32_t index)
{
    Arena *arena = comparison->arena;
    const Member *older = &first->members[index];
    const Member *newer = &second->members[index];
    Site site = {older, newer, SITE_PARAMETER, index - (index && is_method_type(first))};
    bool is_release = comparison->mode == COMPARE_RELEASES;
    if (is_release && first->member_count <= MOST_PARAMETERS_MATCHED &&
        (names_trade_places(first, second, index) ||
         types_trade_places(comparison, first, second, index))) {
        add_difference(comparison, pair, site, PARAMETER_MOVED,
                       spell_declaration(arena, comparison->before, older->type, older->name),
                       spell_declaration(arena, comparison->after, newer->type, newer->name));
        return;
    }
    compare_handover(comparison, pair, site, older->type, newer->type);
    if (is_release && older->bound && newer->bound && older->bound != newer->bound)
        add_difference(comparison, pair, site,
                       newer->bound > older->bound ? BOUND_GREW : BOUND_SHRANK,
                       bound_text(arena, older), bound_text(arena, newer));
}

void compare_functions(Comparison *comparison, Pair *pair)
{
    const Type *first = type_resolved(comparison->before, pair->before);
    const Type *second = type_resolved(comparison->after, pair->after);
    compare_results(comparison, pair, first->target, second->target);
    bool conventions_known = !first->convention_undetermined && !second->convention_undetermined;
    if (!same_string(first->convention, second->convention) &&
        (conventions_known || comparison->mode != COMPARE_BUILD))
        add_difference(comparison, pair, (Site){0},
                       conventions_known ? DIFFERENT_CONVENTION : UNDETERMINED,
                       first->convention ? first->convention : "the default",
                       second->convention ? second->convention : "the default");
    bool counts_differ = first->member_count != second->member_count;
    bool is_vague = first->layout_undetermined || second->layout_undetermined;
    /* Two guesses at one #if are of the same branch, and so can be compared. */
    bool are_both_vague = first->layout_undetermined && second->layout_undetermined &&
                          comparison->mode == COMPARE_RELEASES;
    if (are_both_vague)
        differ_in_signature(comparison, pair, UNDETERMINED);
    if (is_vague && !are_both_vague && comparison->mode != COMPARE_COPIES) {
        differ_in_signature(comparison, pair, UNDETERMINED);
        note_known_side(comparison, pair, !first->layout_undetermined,
                        !second->layout_undetermined);
    } else if ((first->lacks_prototype || second->lacks_prototype) && counts_differ) {
        differ_in_signature(comparison, pair, unknown_difference(comparison));
    } else if (counts_differ && is_method_type(first) != is_method_type(second)) {
        add_difference(comparison, pair, (Site){0}, DIFFERENT_RECEIVER,
                       is_method_type(first) ? "a method" : "static",
                       is_method_type(second) ? "a method" : "static");
    } else if (first->is_variadic != second->is_variadic) {
        differ_in_signature(comparison, pair, DIFFERENT_VARIADICS);
    } else if (counts_differ) {
        differ_in_signature(comparison, pair, DIFFERENT_PARAMETER_COUNT);
    } else {
        for (uint32_t i = 0; i < first->member_count; i++)
            compare_parameter(comparison, pair, first, second, i);
    }
}
