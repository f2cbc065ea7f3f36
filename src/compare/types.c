/*
 * Compares two types down to the next pair that is compared on its own.
 *
 * `descend` walks both in step, through pointers and arrays. It stops at a typedef name that both
 * have, or at a struct, an enum or a function type, and queues that. In
 *
 *     const index_t *   ->   index_t *
 *
 * the lost `const` is a difference here, and `index_t` is a pair to be compared later. Where the
 * two are of different kinds, `compare_unlike` decides whether the bits still mean the same.
 */
#include "pairs.h"

#include "abicheck/base/limits.h"
#include "abicheck/model/spell.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/layout.h"
#include "abicheck/platform/leaves.h"
#include "abicheck/platform/target.h"

enum { MOST_TYPEDEFS_MATCHED = 16 };

/* A comparison under way at one site. Messages spell the site's whole type. */
typedef struct Descent {
    Comparison *comparison;
    Pair *pair;
    Site site;
    TypeId whole_before, whole_after;
    const char *alias;  /* the typedef that names what comes next */
    unsigned unwrapped; /* how many records have been replaced by their only member */
    bool is_behind_pointer;
} Descent;

static void descend(Descent descent, TypeId before, TypeId after);

static void differ(const Descent *descent, ChangeKind kind)
{
    Comparison *comparison = descent->comparison;
    add_difference(comparison, descent->pair, descent->site, kind,
                   spell_type_in_full(comparison->arena, comparison->before, descent->whole_before),
                   spell_type_in_full(comparison->arena, comparison->after, descent->whole_after));
}

/* The typedefs that `id` goes through, outermost first, and the unknown type that may end them. */
static size_t list_names(const TypeGraph *graph, TypeId id, TypeId *names)
{
    size_t count = 0;
    for (const Type *type = type_at(graph, id); count < MOST_TYPEDEFS_MATCHED;
         type = type_at(graph, id = type->target)) {
        if (type->kind == TYPE_TYPEDEF || (type->kind == TYPE_UNKNOWN && type->name))
            names[count++] = id;
        if (type->kind != TYPE_TYPEDEF && type->kind != TYPE_QUALIFIED)
            break;
    }
    return count;
}

/* Moves both to the innermost name they share: that is where a change was made. */
static bool find_shared_name(const Comparison *comparison, TypeId *before, TypeId *after)
{
    TypeId befores[MOST_TYPEDEFS_MATCHED];
    TypeId afters[MOST_TYPEDEFS_MATCHED];
    size_t after_count = list_names(comparison->after, *after, afters);
    for (size_t i = after_count ? list_names(comparison->before, *before, befores) : 0; i--;) {
        for (size_t j = after_count; j--;) {
            if (same_string(type_at(comparison->before, befores[i])->name,
                            type_at(comparison->after, afters[j])->name)) {
                *before = befores[i];
                *after = afters[j];
                return true;
            }
        }
    }
    return false;
}

bool meet_in_named_type(const Comparison *comparison, TypeId before, TypeId after)
{
    while (!find_shared_name(comparison, &before, &after)) {
        const Type *first = type_resolved(comparison->before, before);
        const Type *second = type_resolved(comparison->after, after);
        if (first->kind != TYPE_ARRAY || second->kind != TYPE_ARRAY ||
            first->count != second->count)
            return type_is_tagged(first) && first->kind == second->kind;
        before = first->target;
        after = second->target;
    }
    return true;
}

static const char *tag_or_alias(const TypeGraph *graph, TypeId id, const char *alias)
{
    TypeId names[MOST_TYPEDEFS_MATCHED];
    size_t count = list_names(graph, id, names);
    const char *tag = type_resolved(graph, id)->name;
    if (tag)
        return tag;
    return count ? type_at(graph, names[count - 1])->name : alias;
}

static void compare_tagged(const Descent *descent, TypeId before, TypeId after)
{
    Comparison *comparison = descent->comparison;
    const Type *first = type_resolved(comparison->before, before);
    const Type *second = type_resolved(comparison->after, after);
    const char *old_name = tag_or_alias(comparison->before, before, descent->alias);
    const char *new_name = tag_or_alias(comparison->after, after, descent->alias);
    /* In C++, gcc goes past the typedef that names a struct without a tag. */
    bool lacks_alias = (!old_name || !new_name) && !first->name && !second->name &&
                       first->is_compiled && second->is_compiled;
    if (!same_string(old_name, new_name) && !lacks_alias) {
        if (is_other_standard_class(comparison, first, second)) {
            differ(descent, DIFFERENT_HANDLE);
            return;
        }
        bool both_exist =
            side_has_name(comparison, OLD_SIDE, new_name) &&
            (comparison->mode == COMPARE_BUILD || side_has_name(comparison, NEW_SIDE, old_name));
        bool has_no_layout =
            first->kind == TYPE_ENUM || type_is_opaque(first) || type_is_opaque(second);
        /* With no members to go by, a name that the old side had too means another type. */
        bool is_other_handle = both_exist && has_no_layout && !descent->alias;
        differ(descent, is_other_handle ? DIFFERENT_HANDLE : DIFFERENT_TAG);
        if (!both_exist && old_name && new_name && comparison->mode == COMPARE_RELEASES) {
            vec_last(&descent->pair->differences)->old_type_name = old_name;
            vec_last(&descent->pair->differences)->new_type_name = new_name;
        }
        if (is_other_handle || comparison->mode == COMPARE_COPIES)
            return;
    }
    link_pair(comparison, descent->pair, descent->site, type_resolve(comparison->before, before),
              type_resolve(comparison->after, after), first->name ? NULL : old_name);
}

static void compare_qualifiers(const Descent *descent, TypeId before, TypeId after)
{
    unsigned first = type_qualifiers(descent->comparison->before, before);
    unsigned second = type_qualifiers(descent->comparison->after, after);
    if (first != second)
        differ(descent, first & ~second ? QUALIFIER_REMOVED : QUALIFIER_ADDED);
}

/* Clients had only pointers to it, and knew nothing of what was there. */
static bool is_handle_respelled(const Comparison *comparison, TypeId before, TypeId after)
{
    const Type *first = type_resolved(comparison->before, before);
    const Type *second = type_resolved(comparison->after, after);
    const Type *other = first->kind == TYPE_VOID ? second : first;
    return (first->kind == TYPE_VOID || second->kind == TYPE_VOID) && type_is_record(other) &&
           (type_is_opaque(other) || type_is_hidden(other));
}

/* The base at the start of `derived` that has this name, or NO_TYPE. */
static TypeId leading_base(const TypeGraph *graph, const Type *derived, const char *name)
{
    for (int depth = 0; name && derived && depth < LIMIT_NESTING; depth++) {
        const Type *next = NULL;
        for (uint32_t i = 0; !derived->layout_undetermined && i < derived->member_count; i++) {
            const Member *member = &derived->members[i];
            const Type *base = type_resolved(graph, member->type);
            if (member->kind != MEMBER_BASE || member->bit_offset)
                continue;
            if (same_string(base->name, name))
                return member->type;
            next = !next || base->size > next->size ? base : next;
        }
        derived = next;
    }
    return NO_TYPE;
}

static void compare_pointees(Descent descent, TypeId before, TypeId after)
{
    TypeKind first = type_resolved(descent.comparison->before, before)->kind;
    TypeKind second = type_resolved(descent.comparison->after, after)->kind;
    TypeId named_before = before;
    TypeId named_after = after;
    /* What a typedef of void now stands for is told once, at the typedef. */
    bool is_one_typedef = is_handle_respelled(descent.comparison, before, after) &&
                          find_shared_name(descent.comparison, &named_before, &named_after);
    descent.is_behind_pointer = true;
    if (first != TYPE_UNKNOWN && second != TYPE_UNKNOWN && !is_one_typedef &&
        (first == TYPE_VOID) != (second == TYPE_VOID)) {
        /* A pointer that gains a level is read through where it used to be kept. */
        differ(&descent, second == TYPE_POINTER ? DIFFERENT_REPRESENTATION : DIFFERENT_POINTEE);
        return;
    }
    compare_qualifiers(&descent, before, after);
    /* A caller may be given more than it was promised. */
    TypeId base = descent.site.kind == SITE_RESULT && first == TYPE_STRUCT && second == TYPE_STRUCT
                      ? leading_base(descent.comparison->after,
                                     type_resolved(descent.comparison->after, after),
                                     type_resolved(descent.comparison->before, before)->name)
                      : NO_TYPE;
    if (base)
        differ(&descent, DIFFERENT_POINTEE);
    descend(descent, before, base ? base : after);
}

static bool is_integral(const Type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_ENUM;
}

static bool is_address(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_REFERENCE;
}

/* A value that clients can only hand back: an integer, a `void *` or an opaque handle. */
static bool is_mere_token(const TypeGraph *graph, const Type *type)
{
    const Type *pointee = type_resolved(graph, type->target);
    return type->kind == TYPE_INTEGER ||
           (type->kind == TYPE_POINTER && (pointee->kind == TYPE_VOID || type_is_opaque(pointee)));
}

/* The member that fills a record, likest to `like`; NO_TYPE if there is none. */
static TypeId filling_member(const TypeGraph *graph, const Type *record, const Type *like)
{
    TypeId found = NO_TYPE;
    for (uint32_t i = 0; type_is_record(record) && i < record->member_count; i++) {
        const Member *member = &record->members[i];
        bool fills = member_has_offset(member) && !member->bit_offset && !member->bit_width &&
                     type_extent(graph, member->type).size == record->size;
        if (fills && (!found || type_resolved(graph, member->type)->kind == like->kind))
            found = member->type;
    }
    return found;
}

static uint32_t count_fields(const Type *record)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < record->member_count; i++)
        count += member_has_offset(&record->members[i]);
    return count;
}

static bool is_regrouped(const Descent *descent, TypeId before, TypeId after)
{
    Comparison *comparison = descent->comparison;
    Arena scratch = {0};
    Cells older = {0};
    Cells newer = {0};
    bool agrees = add_cells(&scratch, comparison->before, before, 0, &older) &&
                  add_cells(&scratch, comparison->after, after, 0, &newer) && older.count > 1 &&
                  cells_agree(comparison, descent->pair, descent->site, &older, &newer);
    arena_release(&scratch);
    return agrees;
}

/* A member's alignment shows in the record that holds it, and a value's in how it is passed. */
static void compare_alignments(const Descent *descent, Extent older, Extent newer)
{
    Comparison *comparison = descent->comparison;
    if (newer.align > older.align && !descent->unwrapped &&
        (descent->site.kind == SITE_WHOLE || descent->is_behind_pointer))
        add_byte_difference(comparison, descent->pair, descent->site, DIFFERENT_ALIGNMENT,
                            older.align, newer.align);
}

/* A struct and a union, of which the new one has the old one's first member. */
static bool is_recast(const Comparison *comparison, const Type *first, const Type *second)
{
    if (!type_is_record(first) || !type_is_record(second))
        return false;
    Arena scratch = {0};
    RecordLeaves older = record_leaves(&scratch, comparison->before, first);
    RecordLeaves newer = record_leaves(&scratch, comparison->after, second);
    bool keeps_member = false;
    vec_each (leaf, &newer)
        keeps_member |= older.count && same_string(leaf->member->name, older.items->member->name);
    arena_release(&scratch);
    return keeps_member;
}

/* Of two integers or enums of one size. Code may rely on a bool holding only 0 or 1. */
static ChangeKind integer_difference(const Comparison *comparison, TypeId before, TypeId after)
{
    const Type *first = type_resolved(comparison->before, before);
    const Type *second = type_resolved(comparison->after, after);
    if (type_resolve(comparison->after, after) == ID_BOOL)
        return DIFFERENT_REPRESENTATION;
    bool changes_sign = first->kind == TYPE_INTEGER && second->kind == TYPE_INTEGER &&
                        first->is_signed != second->is_signed;
    return changes_sign || type_resolve(comparison->before, before) == ID_BOOL ? DIFFERENT_SIGN
                                                                               : DIFFERENT_C_TYPE;
}

/* Tries each way in which two types can differ and keep their bits. Anything else alters them. */
static void compare_unlike(Descent descent, TypeId before, TypeId after)
{
    const Comparison *comparison = descent.comparison;
    const Type *first = type_resolved(comparison->before, before);
    const Type *second = type_resolved(comparison->after, after);
    Extent old_extent = type_extent(comparison->before, before);
    Extent new_extent = type_extent(comparison->after, after);
    bool same_size =
        old_extent.is_known && new_extent.is_known && old_extent.size == new_extent.size;
    TypeId wrapped = filling_member(comparison->after, second, first);
    TypeId unwrapped =
        count_fields(first) == 1 ? filling_member(comparison->before, first, second) : NO_TYPE;
    if (same_size && is_integral(first) && is_integral(second)) {
        differ(&descent, integer_difference(comparison, before, after));
    } else if (same_size && first->kind == TYPE_FLOAT && second->kind == TYPE_FLOAT) {
        bool is_one_format =
            old_extent.size == 8 ||
            (old_extent.size == 16 && comparison->before->target->long_double_is_quad);
        differ(&descent, is_one_format ? DIFFERENT_C_TYPE : DIFFERENT_REPRESENTATION);
    } else if (descent.site.kind == SITE_MEMBER && !descent.is_behind_pointer && same_size &&
               first->kind == TYPE_POINTER && owned_type(second)) {
        differ(&descent, DIFFERENT_C_TYPE);
        compare_pointees(descent, first->target, owned_type(second));
    } else if (is_handle_respelled(comparison, before, after) ||
               (same_size && is_mere_token(comparison->before, first) &&
                is_mere_token(comparison->after, second))) {
        differ(&descent, DIFFERENT_POINTEE);
    } else if (same_size && comparison->mode == COMPARE_RELEASES &&
               is_recast(comparison, first, second)) {
        if (first->name && same_string(first->name, second->name))
            differ(&descent, DIFFERENT_TAG);
        compare_tagged(&descent, before, after);
    } else if (same_size && !wrapped && !unwrapped && !descent.unwrapped &&
               is_regrouped(&descent, before, after)) {
        compare_alignments(&descent, old_extent, new_extent);
        differ(&descent, DIFFERENT_GROUPING);
    } else if (same_size && (wrapped || unwrapped) && descent.unwrapped < 2) {
        compare_alignments(&descent, old_extent, new_extent);
        descent.unwrapped++;
        differ(&descent, DIFFERENT_C_TYPE);
        descent.alias = NULL;
        descend(descent, wrapped ? before : unwrapped, wrapped ? wrapped : after);
    } else {
        differ(&descent, DIFFERENT_REPRESENTATION);
    }
}

static void compare_arrays(Descent descent, const Type *first, const Type *second)
{
    /* `[]` and `[0]` are two ways to end a struct, and a declaration may leave the bound out. */
    bool unbounded = first->count == COUNT_UNBOUNDED || second->count == COUNT_UNBOUNDED;
    bool is_unknown = first->count == COUNT_UNDETERMINED || second->count == COUNT_UNDETERMINED;
    if (is_unknown && (descent.site.kind != SITE_PARAMETER || first->count != second->count)) {
        differ(&descent, UNDETERMINED);
        note_known_side(descent.comparison, descent.pair, first->count != COUNT_UNDETERMINED,
                        second->count != COUNT_UNDETERMINED);
    } else if (first->count != second->count && !unbounded) {
        differ(&descent, DIFFERENT_REPRESENTATION);
        /* A variable may grow, and then a change inside its elements still counts. */
        if (!descent.pair->is_symbol ||
            !type_is_tagged(type_at(descent.comparison->before,
                                    type_element(descent.comparison->before, first->target))))
            return;
    }
    descent.alias = NULL;
    descend(descent, first->target, second->target);
}

/* Whether `outer` is the unknown type with a level more, which differs from it whatever it is. */
static bool is_built_on(const TypeGraph *graph, const Type *outer, const Type *unknown)
{
    if (unknown->kind != TYPE_UNKNOWN || !unknown->name || outer->kind == TYPE_UNKNOWN)
        return false;
    while (is_address(outer) || outer->kind == TYPE_ARRAY) {
        TypeId names[MOST_TYPEDEFS_MATCHED];
        for (size_t i = list_names(graph, outer->target, names); i--;)
            if (same_string(type_at(graph, names[i])->name, unknown->name))
                return true;
        outer = type_resolved(graph, outer->target);
    }
    return false;
}

/* Whether the other side's headers had this very name, and its debug info has put `built` there. */
static bool may_resolve_to(const Comparison *comparison, const Type *unknown, Era side,
                           const Type *built)
{
    const Map *resolved = &comparison->resolved[side];
    return resolved->entries.count && unknown->kind == TYPE_UNKNOWN && unknown->name &&
           map_has(resolved, cxx_key(comparison->arena, unknown->name)) &&
           (type_is_tagged(built) || is_standard_name(unknown->name)) &&
           !(built->name && map_has(resolved, cxx_key(comparison->arena, built->name)));
}

/* `Impl *` and `std::unique_ptr<Impl>`. */
static bool becomes_owner(const Descent *descent, const Type *first, const Type *second)
{
    const char *pointee = type_resolved(descent->comparison->before, first->target)->name;
    return descent->site.kind == SITE_MEMBER && !descent->is_behind_pointer &&
           first->kind == TYPE_POINTER && pointee &&
           same_string(second->name,
                       arena_printf(descent->comparison->arena, "std::unique_ptr<%s>", pointee));
}

/* One or both are known by name at most. */
static void compare_names(const Descent *descent, TypeId before, TypeId after)
{
    Comparison *comparison = descent->comparison;
    const Type *first = type_at(comparison->before, before);
    const Type *second = type_at(comparison->after, after);
    bool is_respelled = is_same_cxx_name(first, second) || is_same_cxx_name(second, first);
    if (comparison->mode == COMPARE_BUILD && is_same_cxx_name(first, second))
        return;
    /* C++ lets a struct be named without its keyword. */
    if ((first->name && same_string(first->name, second->name)) ||
        (is_respelled && comparison->mode == COMPARE_RELEASES)) {
        if (comparison->mode != COMPARE_COPIES)
            link_pair(comparison, descent->pair, descent->site, before, after, NULL);
    } else if (becomes_owner(descent, first, second)) {
        differ(descent, DIFFERENT_C_TYPE);
    } else if (standard_names_differ(first, second) ||
               is_built_on(comparison->after, second, first) ||
               is_built_on(comparison->before, first, second)) {
        differ(descent, DIFFERENT_REPRESENTATION);
    } else {
        bool is_resolved = may_resolve_to(comparison, second, OLD_SIDE, first) ||
                           may_resolve_to(comparison, first, NEW_SIDE, second);
        differ(descent,
               before && after && !is_resolved ? unknown_difference(comparison) : UNDETERMINED);
    }
}

/* `int A::*` is an offset into an A, so another class counts as another pointee does. */
static void compare_member_pointers(Descent descent, const Type *first, const Type *second)
{
    TypeId before = first->members[0].type;
    TypeId after = second->members[0].type;
    descent.alias = NULL;
    descend(descent, first->target, second->target);
    descent.is_behind_pointer = true;
    if (!same_string(type_resolved(descent.comparison->before, before)->name,
                     type_resolved(descent.comparison->after, after)->name))
        descend(descent, before, after);
}

static void compare_resolved(Descent descent, TypeId before, TypeId after)
{
    Comparison *comparison = descent.comparison;
    TypeId first_id = type_resolve(comparison->before, before);
    TypeId second_id = type_resolve(comparison->after, after);
    const Type *first = type_at(comparison->before, first_id);
    const Type *second = type_at(comparison->after, second_id);
    bool is_builtin = first_id < BUILTIN_TYPE_COUNT;
    /* An opaque record does not know whether it is a struct or a union. */
    bool is_same_kind =
        first->kind == second->kind || (type_is_record(first) && type_is_record(second) &&
                                        (type_is_opaque(first) || type_is_opaque(second)));
    if (first->kind == TYPE_UNKNOWN || second->kind == TYPE_UNKNOWN) {
        compare_names(&descent, first_id, second_id);
    } else if (is_address(first) && is_address(second)) {
        if (first->kind != second->kind)
            differ(&descent, DIFFERENT_C_TYPE);
        compare_pointees(descent, first->target, second->target);
    } else if (!is_same_kind ||
               (is_builtin && (first_id != second_id || first->size != second->size))) {
        compare_unlike(descent, before, after);
    } else if (type_is_tagged(first)) {
        compare_tagged(&descent, before, after);
    } else if (first->kind == TYPE_FUNCTION) {
        link_pair(comparison, descent.pair, descent.site, first_id, second_id, descent.alias);
    } else if (first->kind == TYPE_MEMBER_POINTER) {
        compare_member_pointers(descent, first, second);
    } else if (!is_builtin) {
        /* A vector or a complex number has elements too. */
        compare_arrays(descent, first, second);
    }
}

static void descend(Descent descent, TypeId before, TypeId after)
{
    Comparison *comparison = descent.comparison;
    if (comparison->mode == COMPARE_COPIES && before &&
        type_resolve(comparison->before, before) == type_resolve(comparison->after, after))
        return;
    TypeId named_before = before;
    TypeId named_after = after;
    if (find_shared_name(comparison, &named_before, &named_after) &&
        (descent.pair->is_symbol || named_before != descent.pair->before))
        link_pair(comparison, descent.pair, descent.site, named_before, named_after, NULL);
    else
        compare_resolved(descent, before, after);
}

void compare_types(Comparison *comparison, Pair *pair, Site site, TypeId before, TypeId after)
{
    descend((Descent){.comparison = comparison,
                      .pair = pair,
                      .site = site,
                      .whole_before = before,
                      .whole_after = after},
            before, after);
}

/* An opaque record or a pointer to one: its name is all that there is to know. */
static bool is_handle(const TypeGraph *graph, TypeId id)
{
    const Type *type = type_resolved(graph, id);
    if (type->kind == TYPE_POINTER)
        type = type_resolved(graph, type->target);
    return type_is_opaque(type) && !type->layout_undetermined;
}

void compare_unknowns(Comparison *comparison, Pair *pair)
{
    if (comparison->mode == COMPARE_BUILD &&
        is_same_cxx_name(type_at(comparison->before, pair->before),
                         type_at(comparison->after, pair->after)))
        return;
    const Type *older = type_at(comparison->before, pair->before);
    TypeId branch = comparison->mode == COMPARE_RELEASES && older->kind == TYPE_TYPEDEF &&
                            type_resolved(comparison->before, pair->before)->kind != TYPE_UNKNOWN
                        ? branch_without_macro(comparison, older->name)
                        : NO_TYPE;
    if (branch) {
        descend((Descent){comparison, pair, .whole_before = older->target, .whole_after = branch,
                          .alias = older->name},
                older->target, branch);
        return;
    }
    if (comparison->mode == COMPARE_COPIES || is_handle(comparison->before, pair->before) ||
        is_handle(comparison->after, pair->after))
        return;
    add_unknown(comparison, pair, (Site){0}, UNKNOWN_NAME_ONLY);
    note_known_side(comparison, pair,
                    type_resolved(comparison->before, pair->before)->kind != TYPE_UNKNOWN,
                    type_resolved(comparison->after, pair->after)->kind != TYPE_UNKNOWN);
}

bool lacks_members(const TypeGraph *graph, TypeId id)
{
    const Type *type = type_at(graph, type_element(graph, id));
    return type_is_record(type) && !type->is_complete && !is_standard_name(type->name);
}

void compare_typedefs(Comparison *comparison, Pair *pair)
{
    const Type *first = type_at(comparison->before, pair->before);
    const Type *second = type_at(comparison->after, pair->after);
    TypeId before = first->target;
    TypeId after = second->target;
    Descent descent = {.comparison = comparison,
                       .pair = pair,
                       .whole_before = before,
                       .whole_after = after,
                       .alias = first->name};
    Extent old_extent = type_extent(comparison->before, pair->before);
    Extent new_extent = type_extent(comparison->after, pair->after);
    bool is_realigned = (first->align || second->align) && old_extent.is_known &&
                        new_extent.is_known && old_extent.align != new_extent.align;
    /* Not every compiler describes a typedef's alignment. */
    if (is_realigned && (second->align || comparison->mode != COMPARE_BUILD))
        add_byte_difference(comparison, pair, (Site){0}, DIFFERENT_ALIGNMENT, old_extent.align,
                            new_extent.align);
    descend(descent, before, after);
}
