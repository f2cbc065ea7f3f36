/* Compares enums by their enumerators, which are global names: one may move to another enum, or
 * become a macro, and lose nothing. */
#include "pairs.h"

#include "abicheck/compare/naming.h"

enum { MOST_TRAILING_MARKERS = 8 };

typedef struct Enums {
    Comparison *comparison;
    Pair *pair;
    Arena scratch;
    const Type *before, *after;
    Map new_by_name, renamed;
    Map repeats;            /* later enumerators of a name, by name and value */
    NumberMap new_by_value; /* to 1 + an index; a name that is new wins */
} Enums;

static void differ(Enums *enums, DifferenceKind kind, const Member *old, const Member *new,
                   const char *new_value)
{
    Arena *arena = enums->comparison->arena;
    add_difference(enums->comparison, enums->pair, (Site){old, new, SITE_MEMBER, 0}, kind,
                   old ? spell_enumerator_value(arena, enums->before, old) : NULL, new_value);
}

static bool is_new_name(Enums *enums, const char *name)
{
    TypeId owner = NO_TYPE;
    const Map *macros = enums->comparison->before_macros;
    return !comparison_enumerator(enums->comparison, 0, name, &owner) &&
           !(macros && map_has(macros, name));
}

/* A last enumerator that counts the others, or repeats the highest of them. */
static bool ends_enum(const Type *enumeration, const Member *member)
{
    if (member <= enumeration->members ||
        member >= enumeration->members + enumeration->member_count ||
        enumeration->members + enumeration->member_count - member > MOST_TRAILING_MARKERS ||
        !is_counter_name(member->name))
        return false;
    int64_t highest = INT64_MIN;
    bool has_opposite = false;
    for (const Member *other = enumeration->members;
         other < enumeration->members + enumeration->member_count; other++) {
        /* A huge value that only forces the enum's width may follow. */
        if (other > member && other->value < INT16_MAX && !is_counter_name(other->name))
            return false;
        if (other < member && other->value > highest)
            highest = other->value;
        has_opposite |= other < member && are_opposite_names(other->name, member->name);
    }
    return member->value == highest ||
           (!has_opposite && highest < INT64_MAX && member->value == highest + 1);
}

static void compare_values(Enums *enums, const Member *old, const Member *new, const Type *owner)
{
    const char *value = spell_enumerator_value(enums->comparison->arena, owner, new);
    if (old->value_undetermined || new->value_undetermined)
        differ(enums, UNDETERMINED, old, new, value);
    else if (old->value != new->value)
        differ(enums,
               ends_enum(enums->before, old) && ends_enum(owner, new) ? COUNTER_MOVED
                                                                      : ENUMERATOR_MOVED,
               old, new, value);
}

static void explain_missing(Enums *enums, const Member *old)
{
    Comparison *comparison = enums->comparison;
    const Constant *macro =
        comparison->after_macros ? map_get(comparison->after_macros, old->name) : NULL;
    uint32_t heir =
        old->value_undetermined ? 0 : number_map_get(&enums->new_by_value, (uint64_t)old->value);
    const Member *new = heir ? &enums->after->members[heir - 1] : NULL;
    /* An old name that slid onto the value has taken the place, not the meaning. */
    TypeId owner = NO_TYPE;
    const Member *former = new ? comparison_enumerator(comparison, 0, new->name, &owner) : NULL;
    bool keeps_meaning =
        new && (former ? former->value == old->value
                       : !is_reserved_name(new->name) && !is_retired_name(new->name));
    if (macro && (!macro->value || old->value_undetermined)) {
        differ(enums, UNDETERMINED, old, NULL, macro->value);
    } else if (macro) {
        if (!same_string(macro->value,
                         spell_enumerator_value(comparison->arena, enums->before, old)))
            differ(enums, ENUMERATOR_MOVED, old, NULL, macro->value);
    } else if (keeps_meaning) {
        map_add(&enums->scratch, &enums->renamed, new->name, NULL);
        differ(enums, ENUMERATOR_RENAMED, old, new, new->name);
    } else if (old->is_conditional || (old->is_beta && comparison->mode == COMPARE_BUILD)) {
        differ(enums, OPTIONAL_ABSENT, old, NULL, NULL);
    } else {
        differ(enums, ends_enum(enums->before, old) ? COUNTER_MOVED : ENUMERATOR_REMOVED, old, NULL,
               NULL);
    }
}

static const char *name_and_value(Enums *enums, const Member *member)
{
    return arena_printf(&enums->scratch, "%s=%lld", member->name, (long long)member->value);
}

/* Each branch of an undecided #if may declare the name, so one with the same value comes first. */
static const Member *new_namesake(Enums *enums, const Member *old)
{
    const Member *first = map_get(&enums->new_by_name, old->name);
    if (!first || first->value == old->value || !enums->repeats.entries.count)
        return first;
    const Member *repeat = map_get(&enums->repeats, name_and_value(enums, old));
    return repeat ? repeat : first;
}

static void compare_enumerators(Enums *enums)
{
    Comparison *comparison = enums->comparison;
    for (uint32_t i = 0; i < enums->after->member_count; i++) {
        const Member *new = &enums->after->members[i];
        if (!map_add(&enums->scratch, &enums->new_by_name, new->name, new))
            map_add(&enums->scratch, &enums->repeats, name_and_value(enums, new), new);
        uint64_t value = (uint64_t)(new->value);
        if (!new->value_undetermined &&
            (!number_map_get(&enums->new_by_value, value) || is_new_name(enums, new->name)))
            number_map_put(&enums->scratch, &enums->new_by_value, value, i + 1);
    }
    for (uint32_t i = 0; i < enums->before->member_count; i++) {
        const Member *old = &enums->before->members[i];
        TypeId owner = enums->pair->after;
        const Member *new = new_namesake(enums, old);
        if (!new && comparison->mode != COMPARE_BUILD)
            new = comparison_enumerator(comparison, 1, old->name, &owner);
        if (new)
            compare_values(enums, old, new, type_at(comparison->after, owner));
        else
            explain_missing(enums, old);
    }
    for (uint32_t i = 0; i < enums->after->member_count; i++) {
        const Member *new = &enums->after->members[i];
        if (is_new_name(enums, new->name) && !map_has(&enums->renamed, new->name))
            differ(enums, ENUMERATOR_ADDED, NULL, new,
                   spell_enumerator_value(comparison->arena, enums->after, new));
    }
}

void compare_enums(Comparison *comparison, Pair *pair)
{
    Enums enums = {.comparison = comparison,
                   .pair = pair,
                   .before = type_at(comparison->before, pair->before),
                   .after = type_at(comparison->after, pair->after)};
    if (!enums.before->is_complete)
        return;
    if (pair->after && !enums.after->is_complete) {
        add_difference(comparison, pair, (Site){0}, UNDETERMINED,
                       "only one side has its enumerators", NULL);
        return;
    }
    compare_enumerators(&enums);
    /* An enum without a name, that nothing uses, is only a list of constants. */
    bool has_width = pair->after && (enums.before->name || pair->name || pair->parent);
    if (has_width && enums.before->size != enums.after->size &&
        !enums.before->layout_undetermined && !enums.after->layout_undetermined)
        add_difference(comparison, pair, (Site){0}, DIFFERENT_SIZE,
                       bytes_text(comparison->arena, enums.before->size),
                       bytes_text(comparison->arena, enums.after->size));
    arena_release(&enums.scratch);
}
