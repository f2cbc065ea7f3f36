/*
 * Conditions on macros and enumerators. conventions/ guesses a constant's role from its name and
 * value. Here the headers' own code may refute that guess, as by sizing an array with FOO_COUNT.
 */
#include "conditions.h"
#include "conventions/constant_roles.h"
#include "conventions/values.h"

#include "abicheck/platform/cxx_spelling.h"

#include <stdlib.h>

static const char *name_of(const Change *change)
{
    if (change->digest)
        return change->digest->kind == DIGEST_OF_CONSTANT ? change->subject : NULL;
    return change->old_macro ? change->old_macro->name : change->difference->old_member->name;
}

static bool is_used_by_code(const Judge *judge, CodeUse use, const Change *change)
{
    return code_uses(&judge->older->code_uses, use, unscoped_name(name_of(change)));
}

bool concerns_release_stamp(Judge *judge, const Change *change)
{
    const char *name = name_of(change);
    bool is_refused =
        is_used_by_code(judge, CODE_PASSES, change) && changes_leading_part(judge->types, name);
    return !is_refused && is_release_stamp(judge->types, name);
}

/* When one part of a version rises, a later one may fall, and its suffix may go. */
static bool raises_version(Judge *judge)
{
    for (size_t i = 0;
         !judge->has_sought_version && !judge->raises_version && i < judge->abis->changes.count;
         i++) {
        const Change *change = &judge->abis->changes.items[i];
        judge->raises_version =
            (change->kind == MACRO_CHANGED || change->kind == ENUMERATOR_MOVED) &&
            is_rising_version(judge->types, name_of(change));
    }
    judge->has_sought_version = true;
    return judge->raises_version;
}

bool concerns_rising_version(Judge *judge, const Change *change)
{
    /* Every release does this, so `exact` refuses it only by its name, and not by a pattern. */
    return !strings_contain(&judge->policy->manifest->conventions[CONVENTION_EXACT],
                            name_of(change)) &&
           concerns_release_stamp(judge, change) && raises_version(judge);
}

bool concerns_warning_text(Judge *judge, const Change *change)
{
    return is_used_by_code(judge, CODE_WARNS_WITH, change) &&
           !is_used_by_code(judge, CODE_PASSES, change);
}

bool concerns_private_constant(Judge *judge, const Change *change)
{
    (void)judge;
    return change->old_macro->is_private;
}

bool concerns_probe(Judge *judge, const Change *change)
{
    return !is_used_by_code(judge, CODE_PASSES, change) &&
           is_probe(judge->types, name_of(change), is_used_by_code(judge, CODE_TESTS, change));
}

bool concerns_placeholder(Judge *judge, const Change *change)
{
    return !is_used_by_code(judge, CODE_PASSES, change) && is_placeholder(name_of(change));
}

bool concerns_widened_mask(Judge *judge, const Change *change)
{
    return is_widened_mask(judge->types, name_of(change));
}

bool concerns_sign_bit(Judge *judge, const Change *change)
{
    return keeps_its_bits(judge->types, name_of(change));
}

static uint64_t move_key(uint64_t before, uint64_t after)
{
    return hash_mix(hash_mix(0, before), after);
}

static void note_bounds(Judge *judge, TypeId before, TypeId after)
{
    const Type *older = type_resolved(judge->older->types, before);
    const Type *newer = type_resolved(judge->newer->types, after);
    while (older->kind == newer->kind &&
           (older->kind == TYPE_ARRAY || older->kind == TYPE_POINTER)) {
        if (older->kind == TYPE_ARRAY && older->count != newer->count)
            number_map_put(judge->arena, judge->moved_bounds, move_key(older->count, newer->count),
                           1);
        older = type_resolved(judge->older->types, older->target);
        newer = type_resolved(judge->newer->types, newer->target);
    }
}

/*
 * Whether some array's bound has changed as the marker has, or as the marker plus one. The model
 * has a bound's value, and not its spelling.
 */
static bool bound_has_moved(Judge *judge, uint64_t before, uint64_t after)
{
    if (!judge->moved_bounds) {
        judge->moved_bounds = NEW(judge->arena, NumberMap);
        vec_each (pair, &judge->types->pairs) {
            note_bounds(judge, (*pair)->before, (*pair)->after);
            vec_each (difference, &(*pair)->differences)
                if (difference->old_member && difference->new_member)
                    note_bounds(judge, difference->old_member->type, difference->new_member->type);
        }
    }
    return number_map_get(judge->moved_bounds, move_key(before, after)) ||
           number_map_get(judge->moved_bounds, move_key(before + 1, after + 1));
}

bool concerns_end_marker(Judge *judge, const Change *change)
{
    const char *before = change->old_macro ? change->old_macro->value : change->difference->before;
    const char *after = change->difference ? change->difference->after : NULL;
    if (change->new_macro)
        after = change->new_macro->value;
    if (after && bound_has_moved(judge, strtoull(before, NULL, 10), strtoull(after, NULL, 10)))
        return false;
    return !is_used_by_code(judge, CODE_SIZES_BY, change) &&
           is_end_marker(judge->types, name_of(change));
}

bool concerns_renamed_enum(Judge *judge, const Change *change)
{
    return !change->pair->after && constant_heir(judge->types, name_of(change));
}

bool constant_may_change(Judge *judge, const Change *change)
{
    return convention_covers(judge->policy->manifest, CONVENTION_MAY_CHANGE, name_of(change));
}

bool is_named_as_stamp(Judge *judge, const Change *change)
{
    (void)judge;
    return name_of(change) && count_stamp_words(name_of(change));
}

bool is_named_as_end_marker(Judge *judge, const Change *change)
{
    const char *name = name_of(change);
    return name && !is_used_by_code(judge, CODE_SIZES_BY, change) &&
           is_last_and_named_as_marker(judge->types, name);
}
