/* Compares two types down to the next pair that is compared on its own. */
#include "pairs.h"

enum { MOST_TYPEDEFS_MATCHED = 16 };

/* A comparison under way at one site. Messages spell the site's whole type. */
typedef struct Descent {
    Comparison *comparison;
    Pair *pair;
    Site site;
    TypeId whole_before, whole_after;
    const char *alias; /* the typedef that names what comes next */
    unsigned unwrapped;
} Descent;

static void descend(Descent descent, TypeId before, TypeId after);

static void differ(const Descent *descent, DifferenceKind kind)
{
    Comparison *comparison = descent->comparison;
    add_difference(comparison, descent->pair, descent->site, kind,
                   spell_type_in_full(comparison->arena, comparison->before, descent->whole_before),
                   spell_type_in_full(comparison->arena, comparison->after, descent->whole_after));
}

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
    if (!same_string(old_name, new_name)) {
        bool both_exist =
            side_has_name(comparison, 0, new_name) &&
            (comparison->mode == COMPARE_BUILD || side_has_name(comparison, 1, old_name));
        bool has_no_layout =
            first->kind == TYPE_ENUM || type_is_opaque(first) || type_is_opaque(second);
        differ(descent,
               both_exist && has_no_layout && !descent->alias ? DIFFERENT_HANDLE : DIFFERENT_TAG);
        if ((both_exist && has_no_layout && !descent->alias) || comparison->mode == COMPARE_COPIES)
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

static void compare_pointees(Descent descent, TypeId before, TypeId after)
{
    TypeKind first = type_resolved(descent.comparison->before, before)->kind;
    TypeKind second = type_resolved(descent.comparison->after, after)->kind;
    if (first != TYPE_UNKNOWN && second != TYPE_UNKNOWN &&
        (first == TYPE_VOID) != (second == TYPE_VOID)) {
        /* A pointer that gains a level is read through where it used to be kept. */
        differ(&descent, second == TYPE_POINTER ? DIFFERENT_REPRESENTATION : DIFFERENT_POINTEE);
        return;
    }
    compare_qualifiers(&descent, before, after);
    descend(descent, before, after);
}

static bool is_integral(const Type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_ENUM;
}

static bool is_address(const Type *type)
{
    return type->kind == TYPE_POINTER || type->kind == TYPE_REFERENCE;
}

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
        bool fills = !member->bit_offset && !member->bit_width &&
                     type_extent(graph, member->type).size == record->size;
        if (fills && (!found || type_resolved(graph, member->type)->kind == like->kind))
            found = member->type;
    }
    return found;
}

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
        first->member_count == 1 ? filling_member(comparison->before, first, second) : NO_TYPE;
    if (same_size && is_integral(first) && is_integral(second)) {
        bool has_sign = first->kind == TYPE_INTEGER && second->kind == TYPE_INTEGER;
        /* Code may rely on a bool holding only 0 or 1. */
        if (type_resolve(comparison->after, after) == ID_BOOL ||
            type_resolve(comparison->before, before) == ID_BOOL)
            differ(&descent, type_resolve(comparison->after, after) == ID_BOOL
                                 ? DIFFERENT_REPRESENTATION
                                 : DIFFERENT_SIGN);
        else
            differ(&descent, has_sign && first->is_signed != second->is_signed ? DIFFERENT_SIGN
                                                                               : DIFFERENT_C_TYPE);
    } else if (same_size && first->kind == TYPE_FLOAT && second->kind == TYPE_FLOAT) {
        bool is_one_format =
            old_extent.size == 8 ||
            (old_extent.size == 16 && comparison->before->target->long_double_is_quad);
        differ(&descent, is_one_format ? DIFFERENT_C_TYPE : DIFFERENT_REPRESENTATION);
    } else if (same_size && is_mere_token(comparison->before, first) &&
               is_mere_token(comparison->after, second)) {
        differ(&descent, DIFFERENT_POINTEE);
    } else if (same_size && (wrapped || unwrapped) && descent.unwrapped++ < 2) {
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
    if (first->count == COUNT_UNDETERMINED || second->count == COUNT_UNDETERMINED) {
        if (descent.site.kind != SITE_PARAMETER)
            differ(&descent, UNDETERMINED);
    } else if (first->count != second->count && !unbounded) {
        differ(&descent, DIFFERENT_REPRESENTATION);
        return;
    }
    descent.alias = NULL;
    descend(descent, first->target, second->target);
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
        /* C++ lets a struct be named without its keyword. */
        if (!first->name || !same_string(first->name, second->name))
            differ(&descent, UNDETERMINED);
        else if (comparison->mode != COMPARE_COPIES)
            link_pair(comparison, descent.pair, descent.site, first_id, second_id, NULL);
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
    } else if (!is_builtin) {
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
    if (comparison->mode != COMPARE_COPIES && !is_handle(comparison->before, pair->before) &&
        !is_handle(comparison->after, pair->after))
        add_difference(comparison, pair, (Site){0}, UNDETERMINED, "it is known by name only", NULL);
}

bool lacks_members(const TypeGraph *graph, TypeId id)
{
    const Type *type = type_at(graph, type_element(graph, id));
    return type_is_record(type) && !type->is_complete;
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
        add_difference(comparison, pair, (Site){0}, DIFFERENT_ALIGNMENT,
                       bytes_text(comparison->arena, old_extent.align),
                       bytes_text(comparison->arena, new_extent.align));
    descend(descent, before, after);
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
    Passing old = passing_of(comparison->before, before);
    Passing new = passing_of(comparison->after, after);
    if (passings_differ(&old, &new))
        add_difference(comparison, pair, site, DIFFERENT_PASSING,
                       spell_passing(comparison->arena, &old),
                       spell_passing(comparison->arena, &new));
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
    if (is_widened_by_sign(comparison->before, before) && second->kind == TYPE_INTEGER &&
        first->size == second->size && first->is_signed != second->is_signed) {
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
        add_difference(comparison, pair, site, UNDETERMINED, "its members are unknown", NULL);
    else if (old_extent.size == new_extent.size)
        compare_passing(comparison, pair, site, before, after);
    else if (type_is_opaque(first) && old_extent.is_known && new_extent.is_known)
        /* An empty record is a handle only behind a pointer. */
        add_difference(comparison, pair, site, DIFFERENT_SIZE,
                       bytes_text(comparison->arena, old_extent.size),
                       bytes_text(comparison->arena, new_extent.size));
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

static void differ_in_signature(Comparison *comparison, Pair *pair, DifferenceKind kind)
{
    const char *name = pair->is_symbol ? pair->name : "(*)";
    add_difference(comparison, pair, (Site){0}, kind,
                   spell_declaration(comparison->arena, comparison->before,
                                     type_resolve(comparison->before, pair->before), name),
                   spell_declaration(comparison->arena, comparison->after,
                                     type_resolve(comparison->after, pair->after), name));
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
    if ((is_vague && comparison->mode != COMPARE_COPIES) ||
        ((first->lacks_prototype || second->lacks_prototype) && counts_differ)) {
        differ_in_signature(comparison, pair, UNDETERMINED);
    } else if (first->is_variadic != second->is_variadic) {
        differ_in_signature(comparison, pair, DIFFERENT_VARIADICS);
    } else if (counts_differ) {
        differ_in_signature(comparison, pair, DIFFERENT_PARAMETER_COUNT);
    } else {
        for (uint32_t i = 0; i < first->member_count; i++)
            compare_handover(comparison, pair,
                             (Site){&first->members[i], &second->members[i], SITE_PARAMETER, i},
                             first->members[i].type, second->members[i].type);
    }
}
