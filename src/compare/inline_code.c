/* What the headers compile into clients, old against new. An old client keeps its own copy, so no
 * change here breaks it by itself; whether the library still agrees with that copy is for a
 * reviewer to say. */
#include "abi_parts.h"
#include "signatures.h"

static void add_inline_change(AbiComparison *abis, ChangeKind kind, const InlineCode *code,
                              Location where)
{
    add_change(abis,
               (Change){kind, code->name, .where = where, .is_beta = code->is_beta, .code = code});
}

static void compare_bodies(AbiComparison *abis, const InlineCode *old, const InlineCode *new)
{
    if (!old->digest || !new->digest) {
        add_inline_change(abis, INLINE_UNDETERMINED, old, new->where);
    } else if (!same_string(old->digest, new->digest)) {
        add_inline_change(abis, INLINE_CHANGED, old, new->where);
        vec_last(&abis->changes)->reference = old->where;
    }
}

static ChangeKind fate_of(AbiComparison *abis, const char *name, const Map *declared)
{

    if (map_has(declared, name))
        return INLINE_EXPORTED;
    bool is_constant =
        map_has(&abis->new_macros, name) || comparison_enumerator(&abis->types, 1, name).member;
    return is_constant ? INLINE_BECAME_CONSTANT : INLINE_REMOVED;
}

static Map by_name(Arena *arena, const InlineCodes *all)
{
    Map map = {0};
    vec_each (code, all)
        map_add(arena, &map, code->name, code);
    return map;
}

void compare_inline_code(AbiComparison *abis)
{
    const InlineCodes *olds = &abis->old->inline_code;
    if (!both_know(abis->old, abis->new, FACT_INLINE_CODE)) {
        if (olds->count)
            add_change(abis, (Change){INLINE_UNRECORDED, "inline code",
                                      .detail = arena_printf(abis->arena, "%zu", olds->count)});
        return;
    }
    Map old_code = by_name(abis->arena, olds);
    Map new_code = by_name(abis->arena, &abis->new->inline_code);
    Map declared = {0};
    vec_each (entry, &abis->new->entries)
        if (entry->is_declared)
            map_add(abis->arena, &declared, plain_name_of(abis->arena, entry), NULL);
    vec_each (old, olds) {
        const InlineCode *new = map_get(&new_code, old->name);
        if (new)
            compare_bodies(abis, old, new);
        else
            add_inline_change(abis, fate_of(abis, old->name, &declared), old, old->where);
    }
    vec_each (new, &abis->new->inline_code)
        if (!map_has(&old_code, new->name))
            add_inline_change(abis, INLINE_ADDED, new, new->where);
}
