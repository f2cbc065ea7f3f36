/* The values of macros, old against new. Enumerators are compared with their enums. */
#include "abi_rules.h"

#include "abicheck/compare/constants.h"
#include "abicheck/model/spell.h"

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
    ChangeKind change = CHANGE_REMOVED;
    if (new)
        change = same_string(old->name, new->name) ? CHANGE_VALUE : CHANGE_RENAMED;
    add_judged(rules, ruling,
               (Finding){.rule = RULE(ABI_CONSTANT),
                         .subject = old->name,
                         .is_beta = old->is_beta,
                         .where = new ? new->where : old->where,
                         .reference = new ? old->where : (Location){0},
                         .message = arena_printf(rules->arena, "%s %s", old->name, what),
                         .change = change,
                         .expected = old->value,
                         .actual = new ? new->value : NULL});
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

/* Returns the name that it lives on under, if any. */
static const char *explain_missing(AbiRules *rules, const Constant *old)
{
    const Ruling undetermined = {.outcome = OUTCOME_UNDETERMINED};
    const char *heir = constant_heir(&rules->comparison, old->name);
    Constant enumerator;
    if (heir) {
        const Constant *new = map_get(&rules->new_macros, heir);
        if (!new &&find_enumerator(rules, 1, heir, &enumerator))
            new = &enumerator;
        add_pair(rules, judge(rules, &(Change){.kind = MACRO_RENAMED, .old_macro = old}), old, new,
                 arena_printf(rules->arena, "is renamed to %s", heir));
    } else if (may_be_unread(rules, old->where)) {
        add_pair(rules, undetermined, old, NULL, "may be in an include that was not read");
    } else if (!old->value) {
        add_pair(rules, undetermined, old, NULL, "is removed, and may not have been a constant");
    } else {
        add_pair(rules, judge(rules, &(Change){.kind = MACRO_REMOVED, .old_macro = old}), old, NULL,
                 "is removed");
    }
    return heir;
}

void compare_constants(AbiRules *rules)
{
    Map heirs = {0};
    Constant other;
    vec_each (old, &rules->old->constants) {
        const Constant *new = map_get(&rules->new_macros, old->name);
        /* `#define X X` only announces an enumerator, which is compared as one. */
        if (find_enumerator(rules, 0, old->name, &other))
            continue;
        if (new || find_enumerator(rules, 1, old->name, &other)) {
            compare_values(rules, old, new ? new : &other);
            continue;
        }
        const char *heir = explain_missing(rules, old);
        if (heir)
            map_add(rules->arena, &heirs, heir, NULL);
    }
    vec_each (new, &rules->new->constants)
        if (!map_has(&rules->old_macros, new->name) && !map_has(&heirs, new->name) &&
            !find_enumerator(rules, 0, new->name, &other))
            add_change(rules, OUTCOME_COMPATIBLE, NULL, new->name, new->is_beta, new->where,
                       "the constant %s is added", new->name)
                ->change = CHANGE_ADDED;
}
