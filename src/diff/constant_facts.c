#include "constant_facts.h"
#include "conventions.h"

#include "abicheck/compare/constants.h"

#include <stdlib.h>

static const char *name_of(const Change *change)
{
    return change->old_macro ? change->old_macro->name : change->difference->old_member->name;
}

bool concerns_release_stamp(AbiRules *rules, const Change *change)
{
    return is_release_stamp(&rules->comparison, name_of(change));
}

bool concerns_probe(AbiRules *rules, const Change *change)
{
    return is_probe(&rules->comparison, name_of(change));
}

bool concerns_placeholder(AbiRules *rules, const Change *change)
{
    (void)rules;
    return is_placeholder(name_of(change));
}

bool concerns_widened_mask(AbiRules *rules, const Change *change)
{
    return is_widened_mask(&rules->comparison, name_of(change));
}

bool concerns_sign_bit(AbiRules *rules, const Change *change)
{
    return keeps_its_bits(&rules->comparison, name_of(change));
}

static uint64_t move_key(uint64_t before, uint64_t after)
{
    return hash_mix(hash_mix(0, before), after);
}

static void note_bounds(AbiRules *rules, TypeId before, TypeId after)
{
    const Type *old = type_resolved(rules->old->types, before);
    const Type *new = type_resolved(rules->new->types, after);
    while (old->kind == new->kind && (old->kind == TYPE_ARRAY || old->kind == TYPE_POINTER)) {
        if (old->kind == TYPE_ARRAY && old->count != new->count)
            number_map_put(rules->arena, rules->moved_bounds, move_key(old->count, new->count), 1);
        old = type_resolved(rules->old->types, old->target);
        new = type_resolved(rules->new->types, new->target);
    }
}

/* A bound is a number by now, so an array is the marker's if both went from one number to another
 * alike. */
static bool bound_has_moved(AbiRules *rules, uint64_t before, uint64_t after)
{
    if (!rules->moved_bounds) {
        rules->moved_bounds = NEW(rules->arena, NumberMap);
        vec_each (pair, &rules->comparison.pairs) {
            note_bounds(rules, (*pair)->before, (*pair)->after);
            vec_each (difference, &(*pair)->differences)
                if (difference->old_member && difference->new_member)
                    note_bounds(rules, difference->old_member->type, difference->new_member->type);
        }
    }
    return number_map_get(rules->moved_bounds, move_key(before, after)) ||
           number_map_get(rules->moved_bounds, move_key(before + 1, after + 1));
}

bool concerns_end_marker(AbiRules *rules, const Change *change)
{
    const char *before = change->old_macro ? change->old_macro->value : change->difference->before;
    const char *after = change->difference ? change->difference->after : NULL;
    if (change->new_macro)
        after = change->new_macro->value;
    if (after && bound_has_moved(rules, strtoull(before, NULL, 10), strtoull(after, NULL, 10)))
        return false;
    return is_end_marker(&rules->comparison, name_of(change));
}

bool concerns_renamed_enum(AbiRules *rules, const Change *change)
{
    return !change->pair->after && constant_heir(&rules->comparison, name_of(change));
}

bool constant_may_change(AbiRules *rules, const Change *change)
{
    return convention_covers(rules->policy->manifest, CONVENTION_MAY_CHANGE, name_of(change));
}
