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

static void compare_bodies(AbiComparison *abis, const InlineCode *older, const InlineCode *newer)
{
    if (newer->is_private && !older->is_private && older->kind == INLINE_FUNCTION)
        add_inline_change(abis, INLINE_MADE_PRIVATE, older, newer->where);
    else
        compare_calls(abis,
                      (Change){.subject = older->name,
                               .where = newer->where,
                               .is_beta = older->is_beta,
                               .code = older},
                      older->calls, newer->calls);
    if (!older->digest || !newer->digest) {
        add_inline_change(abis, INLINE_UNDETERMINED, older, newer->where);
    } else if (!same_string(older->digest, newer->digest)) {
        add_inline_change(abis, INLINE_CHANGED, older, newer->where);
        vec_last(&abis->changes)->reference = older->where;
    }
}

static const Map *declared_names(AbiComparison *abis)
{
    Map *names = NEW(abis->arena, Map);
    vec_each (entry, &abis->newer->entries)
        if (entry->is_declared)
            map_add(abis->arena, names, plain_name_of(abis->arena, entry), NULL);
    return names;
}

static ChangeKind fate_of(AbiComparison *abis, const char *name, const Map *declared)
{
    if (map_has(declared, name))
        return INLINE_EXPORTED;
    bool is_constant = map_has(&abis->new_macros, name) ||
                       comparison_enumerator(&abis->types, NEW_SIDE, name).member;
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
    const InlineCodes *olds = &abis->older->inline_code;
    if (!both_know(abis->older, abis->newer, FACT_INLINE_CODE)) {
        if (olds->count)
            add_change(abis, (Change){INLINE_UNRECORDED, "inline code",
                                      .detail = arena_printf(abis->arena, "%zu", olds->count)});
        return;
    }
    Map old_code = by_name(abis->arena, olds);
    Map new_code = by_name(abis->arena, &abis->newer->inline_code);
    const Map *declared = NULL; /* to make it means to demangle every symbol */
    vec_each (older, olds) {
        const InlineCode *newer = map_get(&new_code, older->name);
        if (newer) {
            compare_bodies(abis, older, newer);
            continue;
        }
        declared = declared ? declared : declared_names(abis);
        add_inline_change(abis, fate_of(abis, older->name, declared), older, older->where);
    }
    vec_each (newer, &abis->newer->inline_code)
        if (!map_has(&old_code, newer->name))
            add_inline_change(abis, INLINE_ADDED, newer, newer->where);
}
