/* The values of macros, old against new. Enumerators are compared with their enums. */
#include "abi_parts.h"
#include "signatures.h"

#include "abicheck/model/spell.h"

#include <stdlib.h>
#include <string.h>

/* An enumerator in the shape of a macro, or NULL. */
static const Constant *find_enumerator(AbiComparison *abis, Era side, const char *name)
{
    Enumerator found = comparison_enumerator(&abis->types, side, name);
    const Member *member = found.member;
    if (!member)
        return NULL;
    const Type *enumeration = type_at((side ? abis->newer : abis->older)->types, found.owner);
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
    return macro ? macro : find_enumerator(abis, NEW_SIDE, name);
}

static void add_pair(AbiComparison *abis, ChangeKind kind, const Constant *older,
                     const Constant *newer)
{
    add_change(abis,
               (Change){kind, older->name, older->value, newer ? newer->value : NULL,
                        newer ? newer->name : NULL, .where = newer ? newer->where : older->where,
                        .reference = newer ? older->where : (Location){0},
                        .is_beta = older->is_beta, .old_macro = older, .new_macro = newer});
}

static bool is_new_variable(AbiComparison *abis, const char *name)
{
    if (!abis->new_variables) {
        abis->new_variables = NEW(abis->arena, Map);
        vec_each (entry, &abis->newer->entries)
            if (entry->is_declared && entry->symbol.kind == SYMBOL_DATA)
                map_add(abis->arena, abis->new_variables, plain_name_of(abis->arena, entry), NULL);
    }
    return map_has(abis->new_variables, name);
}

/* A snapshot without FACT_TYPED_CONSTANTS has a float as a double, and a wide string as a narrow
 * one. */
static bool have_same_value(const AbiComparison *abis, const char *older, const char *newer)
{
    if (abi_knows(abis->older, FACT_TYPED_CONSTANTS) ==
        abi_knows(abis->newer, FACT_TYPED_CONSTANTS))
        return same_string(older, newer);
    if (strchr(older, '"') || strchr(newer, '"'))
        return same_string(strchr(older, '"'), strchr(newer, '"'));
    return same_string(older, newer) ||
           (strchr(older, '.') && strtof(older, NULL) == strtof(newer, NULL));
}

/* Returns the name that it lives on under, if that is another. */
static const char *compare_macro(AbiComparison *abis, const Constant *older)
{
    const Constant *newer = find_new(abis, older->name);
    const Digests *unread = map_get(&abis->digests[NEW_SIDE][DIGEST_OF_CONSTANT], older->name);
    if (!newer && unread)
        newer = arena_clone(abis->arena, &(Constant){older->name, .where = unread->items->where},
                            sizeof *newer);
    if (!newer && is_new_variable(abis, older->name)) {
        add_pair(abis, MACRO_EXPORTED, older, NULL);
        return NULL;
    }
    const char *heir =
        newer ? NULL : abis->types.hints->heir_of_constant(&abis->types, older->name);
    if (!newer)
        add_pair(abis, heir ? MACRO_RENAMED : MACRO_REMOVED, older,
                 heir ? find_new(abis, heir) : NULL);
    else if (!older->value || !newer->value)
        add_pair(abis, older->value || newer->value ? MACRO_KNOWN_ON_ONE_SIDE : MACRO_UNDETERMINED,
                 older, newer);
    else if (!have_same_value(abis, older->value, newer->value))
        add_pair(abis, MACRO_CHANGED, older, newer);
    return heir;
}

void compare_constants(AbiComparison *abis)
{
    size_t count = abis->older->constants.count;
    if (!abis->newer->has_headers) {
        if (count)
            add_change(abis, (Change){MACROS_UNRECORDED, "constants",
                                      .detail = arena_printf(abis->arena, "%zu", count)});
        return;
    }
    Map heirs = {0};
    vec_each (older, &abis->older->constants) {
        /* `#define X X` only announces an enumerator, which is compared as one. */
        const char *heir =
            find_enumerator(abis, OLD_SIDE, older->name) ? NULL : compare_macro(abis, older);
        if (heir)
            map_add(abis->arena, &heirs, heir, NULL);
    }
    vec_each (newer, &abis->newer->constants)
        if (!map_has(&abis->old_macros, newer->name) && !map_has(&heirs, newer->name) &&
            !find_enumerator(abis, OLD_SIDE, newer->name))
            add_change(abis, (Change){MACRO_ADDED, newer->name, .where = newer->where,
                                      .is_beta = newer->is_beta});
}
