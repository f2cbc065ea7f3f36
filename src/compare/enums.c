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

static void differ(Enums *enums, ChangeKind kind, const Member *older, const Member *newer,
                   const char *new_value)
{
    Arena *arena = enums->comparison->arena;
    add_difference(enums->comparison, enums->pair, (Site){older, newer, SITE_MEMBER, 0}, kind,
                   older ? spell_enumerator_value(arena, enums->before, older) : NULL, new_value);
}

static bool is_new_name(Enums *enums, const char *name)
{
    const Map *macros = enums->comparison->before_macros;
    return !comparison_enumerator(enums->comparison, OLD_SIDE, name).member &&
           !(macros && map_has(macros, name));
}

/* `1 << 31` and `1U << 31` are one value in an enum of four bytes. */
static bool have_same_bits(const Type *old_enum, const Member *older, const Type *new_enum,
                           const Member *newer)
{
    if (old_enum->size == sizeof(uint32_t) && new_enum->size == sizeof(uint32_t))
        return (uint32_t)older->value == (uint32_t)newer->value;
    return older->value == newer->value;
}

/*
 * A build's end marker differs from its header's whenever the build leaves optional enumerators
 * out. Between releases, it is for the judge to excuse an end marker.
 */
static bool is_marker_of_build(Enums *enums, const Member *older)
{
    return enums->comparison->mode != COMPARE_RELEASES &&
           enums->comparison->hints->is_end_marker(enums->comparison, older->name);
}

static void compare_values(Enums *enums, const Member *older, const Member *newer,
                           const Type *owner)
{
    const char *value = spell_enumerator_value(enums->comparison->arena, owner, newer);
    if (older->value_undetermined || newer->value_undetermined) {
        differ(enums, UNDETERMINED, older, newer, value);
        note_known_side(enums->comparison, enums->pair, !older->value_undetermined,
                        !newer->value_undetermined);
    } else if (!have_same_bits(enums->before, older, owner, newer)) {
        differ(enums, is_marker_of_build(enums, older) ? COUNTER_MOVED : ENUMERATOR_MOVED, older,
               newer, value);
    }
}

static void explain_missing(Enums *enums, const Member *older)
{
    Comparison *comparison = enums->comparison;
    const Constant *macro =
        comparison->after_macros ? map_get(comparison->after_macros, older->name) : NULL;
    uint32_t heir = older->value_undetermined
                        ? 0
                        : number_map_get(&enums->new_by_value, (uint64_t)older->value);
    const Member *newer = heir ? &enums->after->members[heir - 1] : NULL;
    /* An old name that slid onto the value has taken the place, not the meaning. */
    const Member *former =
        newer ? comparison_enumerator(comparison, OLD_SIDE, newer->name).member : NULL;
    bool keeps_meaning =
        newer && (former ? former->value == older->value
                         : comparison->hints->may_be_heir(older->name, newer->name));
    if (macro && (!macro->value || older->value_undetermined)) {
        differ(enums, UNDETERMINED, older, NULL, macro->value);
        note_known_side(comparison, enums->pair, !older->value_undetermined, macro->value != NULL);
    } else if (macro) {
        if (!same_string(macro->value,
                         spell_enumerator_value(comparison->arena, enums->before, older)))
            differ(enums, ENUMERATOR_MOVED, older, NULL, macro->value);
    } else if (keeps_meaning) {
        map_add(&enums->scratch, &enums->renamed, newer->name, NULL);
        differ(enums, ENUMERATOR_RENAMED, older, newer, newer->name);
    } else if (older->is_conditional || (older->is_beta && comparison->mode == COMPARE_BUILD)) {
        differ(enums, OPTIONAL_ABSENT, older, NULL, NULL);
    } else {
        differ(enums, is_marker_of_build(enums, older) ? COUNTER_MOVED : ENUMERATOR_REMOVED, older,
               NULL, NULL);
    }
}

static const char *name_and_value(Enums *enums, const Member *member)
{
    return arena_printf(&enums->scratch, "%s=%lld", member->name, (long long)member->value);
}

/* Each branch of an undecided #if may declare the name, so one with the same value comes first. */
static const Member *new_namesake(Enums *enums, const Member *older)
{
    const Member *first = map_get(&enums->new_by_name, older->name);
    if (!first || first->value == older->value || !enums->repeats.entries.count)
        return first;
    const Member *repeat = map_get(&enums->repeats, name_and_value(enums, older));
    return repeat ? repeat : first;
}

static void compare_enumerators(Enums *enums)
{
    Comparison *comparison = enums->comparison;
    for (uint32_t i = 0; i < enums->after->member_count; i++) {
        const Member *newer = &enums->after->members[i];
        if (!map_add(&enums->scratch, &enums->new_by_name, newer->name, newer))
            map_add(&enums->scratch, &enums->repeats, name_and_value(enums, newer), newer);
        uint64_t value = (uint64_t)(newer->value);
        if (!newer->value_undetermined &&
            (!number_map_get(&enums->new_by_value, value) || is_new_name(enums, newer->name)))
            number_map_put(&enums->scratch, &enums->new_by_value, value, i + 1);
    }
    for (uint32_t i = 0; i < enums->before->member_count; i++) {
        const Member *older = &enums->before->members[i];
        Enumerator newer = {new_namesake(enums, older), enums->pair->after};
        if (!newer.member && comparison->mode != COMPARE_BUILD)
            newer = comparison_namesake(comparison, older);
        if (newer.member)
            compare_values(enums, older, newer.member, type_at(comparison->after, newer.owner));
        else
            explain_missing(enums, older);
    }
    for (uint32_t i = 0; i < enums->after->member_count; i++) {
        const Member *newer = &enums->after->members[i];
        if (is_new_name(enums, newer->name) && !map_has(&enums->renamed, newer->name))
            differ(enums, ENUMERATOR_ADDED, NULL, newer,
                   spell_enumerator_value(comparison->arena, enums->after, newer));
    }
}

/* A library that is built with the beta macro, and a client that is not, disagree on an enumerator
 * that counts on from a beta one. What was so before is no change. */
static void compare_beta_counting(Enums *enums)
{
    Comparison *comparison = enums->comparison;
    bool follows_new_beta = false;
    for (uint32_t i = 0; i < enums->after->member_count; i++) {
        const Member *newer = &enums->after->members[i];
        const Member *older = comparison_enumerator(comparison, OLD_SIDE, newer->name).member;
        if (newer->is_beta)
            follows_new_beta |= !older || !older->is_beta;
        else if (!newer->counts_beta)
            follows_new_beta = false;
        else if (older && !older->is_beta && older->value == newer->value &&
                 (follows_new_beta || (comparison->knows_beta_counting && !older->counts_beta)))
            differ(enums, ENUMERATOR_COUNTS_BETA, older, newer, NULL);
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
        note_known_side(comparison, pair, true, false);
        return;
    }
    bool is_seen = !enums.before->is_private || comparison->mode != COMPARE_RELEASES;
    if (is_seen)
        compare_enumerators(&enums);
    find_moves_among_renames(comparison, pair, ENUMERATOR_RENAMED, ENUMERATOR_MOVED);
    if (is_seen && comparison->mode == COMPARE_RELEASES)
        compare_beta_counting(&enums);
    /* An enum without a name, that nothing uses, is only a list of constants. */
    bool has_width = pair->after && (enums.before->name || pair->name || pair->parent);
    if (has_width && enums.before->size != enums.after->size &&
        !enums.before->layout_undetermined && !enums.after->layout_undetermined)
        add_byte_difference(comparison, pair, (Site){0}, DIFFERENT_SIZE, enums.before->size,
                            enums.after->size);
    arena_release(&enums.scratch);
}

/* Debug info and snapshots tell an enum's sign only by its values. */
static bool has_negative_values(const Type *type)
{
    for (uint32_t i = 0; type->kind == TYPE_ENUM && i < type->member_count; i++)
        if (type->is_signed && type->members[i].value < 0 && !type->members[i].value_undetermined)
            return true;
    return type->kind == TYPE_INTEGER && type->is_signed;
}

bool enumerator_turns_negative(const Type *before, const Type *after, uint64_t width)
{
    if (before->kind != TYPE_ENUM || before->is_signed || !width || width >= 64 ||
        !has_negative_values(after))
        return false;
    for (uint32_t i = 0; i < before->member_count; i++)
        if ((uint64_t)before->members[i].value >> (width - 1) == 1 &&
            !before->members[i].value_undetermined)
            return true;
    return false;
}
