/* The values of macros, old against new. Enumerators are compared with their enums. */
#include "abi_parts.h"

#include "abicheck/model/spell.h"

/* An enumerator in the shape of a macro, or NULL. */
static const Constant *find_enumerator(AbiComparison *abis, int side, const char *name)
{
    Enumerator found = comparison_enumerator(&abis->types, side, name);
    const Member *member = found.member;
    if (!member)
        return NULL;
    const Type *enumeration = type_at((side ? abis->new : abis->old)->types, found.owner);
    Constant *constant = NEW(abis->arena, Constant);
    *constant = (Constant){.name = name,
                           .value = member->value_undetermined
                                        ? NULL
                                        : spell_enumerator_value(abis->arena, enumeration, member),
                           .where = member->where,
                           .is_beta = member->is_beta};
    return constant;
}

static const Constant *find_new(AbiComparison *abis, const char *name)
{
    const Constant *macro = map_get(&abis->new_macros, name);
    return macro ? macro : find_enumerator(abis, 1, name);
}

static void add_pair(AbiComparison *abis, ChangeKind kind, const Constant *old, const Constant *new)
{
    add_change(abis, (Change){kind, old->name, old->value, new ? new->value : NULL,
                              new ? new->name : NULL, .where = new ? new->where : old->where,
                              .reference = new ? old->where : (Location){0},
                              .is_beta = old->is_beta, .old_macro = old, .new_macro = new});
}

/* Returns the name that it lives on under, if that is another. */
static const char *compare_macro(AbiComparison *abis, const Constant *old)
{
    const Constant *new = find_new(abis, old->name);
    const char *heir = new ? NULL : abis->types.hints->heir_of_constant(&abis->types, old->name);
    if (!new)
        add_pair(abis, heir ? MACRO_RENAMED : MACRO_REMOVED, old,
                 heir ? find_new(abis, heir) : NULL);
    else if (!old->value || !new->value)
        add_pair(abis, MACRO_UNDETERMINED, old, new);
    else if (!same_string(old->value, new->value))
        add_pair(abis, MACRO_CHANGED, old, new);
    return heir;
}

void compare_constants(AbiComparison *abis)
{
    size_t count = abis->old->constants.count;
    if (!abis->new->has_headers) {
        if (count)
            add_change(abis, (Change){MACROS_UNRECORDED, "constants",
                                      .detail = arena_printf(abis->arena, "%zu", count)});
        return;
    }
    Map heirs = {0};
    vec_each (old, &abis->old->constants) {
        /* `#define X X` only announces an enumerator, which is compared as one. */
        const char *heir = find_enumerator(abis, 0, old->name) ? NULL : compare_macro(abis, old);
        if (heir)
            map_add(abis->arena, &heirs, heir, NULL);
    }
    vec_each (new, &abis->new->constants)
        if (!map_has(&abis->old_macros, new->name) && !map_has(&heirs, new->name) &&
            !find_enumerator(abis, 0, new->name))
            add_change(abis, (Change){MACRO_ADDED, new->name, .where = new->where,
                                      .is_beta = new->is_beta});
}
