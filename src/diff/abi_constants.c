/* The values of macros, old against new. Enumerators are compared with their enums. */
#include "abi_rules.h"

#include "abicheck/compare/naming.h"
#include "abicheck/model/spell.h"

enum { MOST_RENAME_CANDIDATES = 64 };

typedef VEC(const Constant *) Candidates;

static bool find_enumerator(AbiRules *rules, int side, const char *name, Constant *constant)
{
    TypeId owner = NO_TYPE;
    const Member *member = comparison_enumerator(&rules->comparison, side, name, &owner);
    const Type *enumeration = type_at((side ? rules->new : rules->old)->types, owner);
    if (member)
        *constant =
            (Constant){.name = name,
                       .value = member->value_undetermined
                                    ? NULL
                                    : spell_enumerator_value(rules->arena, enumeration, member),
                       .where = member->where,
                       .is_beta = member->is_beta};
    return member != NULL;
}

static void add_pair(AbiRules *rules, Ruling ruling, const Constant *old, const Constant *new,
                     const char *what)
{
    Finding *finding = add_ruling(rules, ruling, RULE(ABI_CONSTANT), old->name, old->is_beta,
                                  new ? new->where : old->where,
                                  arena_printf(rules->arena, "%s %s", old->name, what));
    finding->reference = new ? old->where : (Location){0};
    finding->expected = old->value;
    finding->actual = new ? new->value : NULL;
}

static void compare_values(AbiRules *rules, const Constant *old, const Constant *new)
{
    if (!old->value || !new->value)
        add_pair(rules, (Ruling){.outcome = OUTCOME_UNDETERMINED}, old, new,
                 "has a value that could not be worked out");
    else if (!same_string(old->value, new->value))
        add_pair(rules,
                 judge(rules, &(Change){.kind = MACRO_CHANGED, .old_macro = old, .new_macro = new}),
                 old, new, "has another value");
}

static void explain_missing(AbiRules *rules, const Constant *old, const Map *added_by_value)
{
    Candidates *candidates = old->value ? map_get(added_by_value, old->value) : NULL;
    for (size_t i = 0; candidates && i < candidates->count && i < MOST_RENAME_CANDIDATES; i++) {
        const Constant *new = candidates->items[i];
        if (new != NULL && names_are_related(old->name, new->name)) {
            candidates->items[i] = NULL;
            add_pair(rules, (Ruling){.outcome = OUTCOME_SOURCE_BREAK}, old, new,
                     arena_printf(rules->arena, "is renamed to %s", new->name));
            return;
        }
    }
    if (may_be_unread(rules, old->where))
        add_pair(rules, (Ruling){.outcome = OUTCOME_UNDETERMINED}, old, NULL,
                 "may be in an include that was not read");
    else if (!old->value)
        add_pair(rules, (Ruling){.outcome = OUTCOME_UNDETERMINED}, old, NULL,
                 "is removed, and may not have been a constant");
    else
        add_pair(rules, judge(rules, &(Change){.kind = MACRO_REMOVED, .old_macro = old}), old, NULL,
                 "is removed");
}

void compare_constants(AbiRules *rules)
{
    Map added_by_value = {0};
    Constant other;
    vec_each (new, &rules->new->constants) {
        if (map_has(&rules->old_macros, new->name) || find_enumerator(rules, 0, new->name, &other))
            continue;
        MapEntry *entry = map_entry(rules->arena, &added_by_value, new->value ? new->value : "?");
        entry->value = entry->value ? entry->value : NEW(rules->arena, Candidates);
        vec_push(rules->arena, (Candidates *)entry->value, new);
    }
    vec_each (old, &rules->old->constants) {
        const Constant *new = map_get(&rules->new_macros, old->name);
        /* `#define X X` only announces an enumerator, which is compared as one. */
        if (find_enumerator(rules, 0, old->name, &other))
            continue;
        if (new || find_enumerator(rules, 1, old->name, &other))
            compare_values(rules, old, new ? new : &other);
        else
            explain_missing(rules, old, &added_by_value);
    }
    map_each (entry, &added_by_value)
        vec_each (new, (Candidates *)entry->value)
            if (*new)
                add_change(rules, OUTCOME_COMPATIBLE, NULL, (*new)->name, (*new)->is_beta,
                           (*new)->where, "the constant %s is added", (*new)->name);
}
