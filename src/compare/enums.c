/* Compares enums by their enumerators, which are global names: one may move to another enum, or
 * become a macro, and lose nothing. */
#include "pairs.h"

#include "abicheck/model/spell.h"
#include "abicheck/model/unit.h"

typedef struct Enums {
    Comparison *comparison;
    Pair *pair;
    Arena scratch;
    const Type *before, *after;
    Map new_by_name, renamed;
    Map repeats;            /* later enumerators of a name, by name and value */
    NumberMap new_by_value; /* to 1 + an index; a name that is new wins */
} Enums;

static void differ(Enums *enums, ChangeKind kind, const Member *old, const Member *new,
                   const char *new_value)
{
    Arena *arena = enums->comparison->arena;
    add_difference(enums->comparison, enums->pair, (Site){old, new, SITE_MEMBER, 0}, kind,
                   old ? spell_enumerator_value(arena, enums->before, old) : NULL, new_value);
}

static bool is_new_name(Enums *enums, const char *name)
{
    const Map *macros = enums->comparison->before_macros;
    return !comparison_enumerator(enums->comparison, 0, name).member &&
           !(macros && map_has(macros, name));
}

/* `1 << 31` and `1U << 31` are one value in an enum of four bytes. */
static bool have_same_bits(const Type *old_enum, const Member *old, const Type *new_enum,
                           const Member *new)
{
    if (old_enum->size == sizeof(uint32_t) && new_enum->size == sizeof(uint32_t))
        return (uint32_t)old->value == (uint32_t) new->value;
    return old->value == new->value;
}

/* Between releases the judge weighs an end marker. A build's differs from its header's whenever
 * it leaves optional enumerators out. */
static bool is_marker_of_build(Enums *enums, const Member *old)
{
    return enums->comparison->mode != COMPARE_RELEASES &&
           enums->comparison->hints->is_end_marker(enums->comparison, old->name);
}

static void compare_values(Enums *enums, const Member *old, const Member *new, const Type *owner)
{
    const char *value = spell_enumerator_value(enums->comparison->arena, owner, new);
    if (old->value_undetermined || new->value_undetermined)
        differ(enums, UNDETERMINED, old, new, value);
    else if (!have_same_bits(enums->before, old, owner, new))
        differ(enums, is_marker_of_build(enums, old) ? COUNTER_MOVED : ENUMERATOR_MOVED, old, new,
               value);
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
    const Member *former = new ? comparison_enumerator(comparison, 0, new->name).member : NULL;
    bool keeps_meaning = new && (former ? former->value == old->value
                                        : !comparison->hints->is_vacant_constant(new->name));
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
        differ(enums, is_marker_of_build(enums, old) ? COUNTER_MOVED : ENUMERATOR_REMOVED, old,
               NULL, NULL);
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
        Enumerator new = {new_namesake(enums, old), enums->pair->after};
        if (!new.member && comparison->mode != COMPARE_BUILD)
            new = comparison_namesake(comparison, old);
        if (new.member)
            compare_values(enums, old, new.member, type_at(comparison->after, new.owner));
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

/* A library that is built with the beta macro, and a client that is not, disagree on an enumerator
 * that counts on from a beta one. What was so before is no change. */
static void compare_beta_counting(Enums *enums)
{
    Comparison *comparison = enums->comparison;
    bool follows_new_beta = false;
    for (uint32_t i = 0; i < enums->after->member_count; i++) {
        const Member *new = &enums->after->members[i];
        const Member *old = comparison_enumerator(comparison, 0, new->name).member;
        if (new->is_beta)
            follows_new_beta |= !old || !old->is_beta;
        else if (!new->counts_beta)
            follows_new_beta = false;
        else if (old && !old->is_beta && old->value == new->value &&
                 (follows_new_beta || (comparison->knows_beta_counting && !old->counts_beta)))
            differ(enums, ENUMERATOR_COUNTS_BETA, old, new, NULL);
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
        add_unknown(comparison, pair, (Site){0}, UNKNOWN_ENUMERATORS_ON_ONE_SIDE);
        return;
    }
    bool is_seen = !enums.before->is_private || comparison->mode != COMPARE_RELEASES;
    if (is_seen)
        compare_enumerators(&enums);
    if (is_seen && comparison->mode == COMPARE_RELEASES)
        compare_beta_counting(&enums);
    /* An enum without a name, that nothing uses, is only a list of constants. */
    bool has_width = pair->after && (enums.before->name || pair->name || pair->parent);
    if (has_width && enums.before->size != enums.after->size &&
        !enums.before->layout_undetermined && !enums.after->layout_undetermined)
        add_difference(comparison, pair, (Site){0}, DIFFERENT_SIZE,
                       bytes_text(comparison->arena, enums.before->size),
                       bytes_text(comparison->arena, enums.after->size));
    arena_release(&enums.scratch);
}
