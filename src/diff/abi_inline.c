/* What the headers compile into clients, old against new. An old client keeps its own copy, so no
 * change here breaks it by itself; whether the library still agrees with that copy is for a
 * reviewer to say. */
#include "abi_rules.h"
#include "abi_signatures.h"

static const char *const nouns[INLINE_KIND_COUNT] = {
    [INLINE_FUNCTION] = "inline function",
    [INLINE_FUNCTION_MACRO] = "macro",
    [INLINE_OBJECT_MACRO] = "macro",
    [INLINE_VALUE] = "constant",
};

static Finding *add_inline_change(AbiRules *rules, Outcome outcome, const InlineCode *code,
                                  Location where, const char *what)
{
    return add_change(rules, outcome, NULL, code->name, code->is_beta, where, "the %s %s %s",
                      nouns[code->kind], code->name, what);
}

/* By custom, a header's own helpers start or end with an underscore, or lie in such a namespace. */
static bool is_helper(const InlineCode *code)
{
    const char *name = code->name;
    return code->is_private || name[0] == '_' || ends_with(name, "_") || strstr(name, "::_") ||
           strstr(name, "detail::") || strstr(name, "internal::");
}

static void compare_bodies(AbiRules *rules, const InlineCode *old, const InlineCode *new)
{
    if (!old->digest || !new->digest)
        add_inline_change(rules, OUTCOME_UNDETERMINED, old, new->where,
                          "has a definition that could not be worked out");
    else if (!same_string(old->digest, new->digest))
        add_inline_change(rules, OUTCOME_COMPATIBLE, old, new->where,
                          "has another definition, and old clients keep the old one")
            ->reference = old->where;
}

static void explain_missing(AbiRules *rules, const InlineCode *old, const Map *declared)
{
    TypeId owner = NO_TYPE;
    if (map_has(declared, old->name))
        add_inline_change(rules, OUTCOME_COMPATIBLE, old, old->where,
                          "is now the library's symbol");
    else if (map_has(&rules->new_macros, old->name) ||
             comparison_enumerator(&rules->comparison, 1, old->name, &owner))
        add_inline_change(rules, OUTCOME_COMPATIBLE, old, old->where, "is now a plain constant");
    else if (may_be_unread(rules, old->where))
        add_inline_change(rules, OUTCOME_UNDETERMINED, old, old->where,
                          "may be in an include that was not read");
    else if (old->is_conditional)
        add_inline_change(rules, OUTCOME_UNDETERMINED, old, old->where,
                          "is removed, and may not have been defined");
    else
        add_removal(
            rules, is_helper(old) ? OUTCOME_COMPATIBLE : OUTCOME_SOURCE_BREAK, old->name,
            old->is_beta, old->where,
            arena_printf(rules->arena, "the %s %s is removed", nouns[old->kind], old->name));
}

static Map by_name(Arena *arena, const InlineCodes *all)
{
    Map map = {0};
    vec_each (code, all)
        map_add(arena, &map, code->name, code);
    return map;
}

void compare_inline_code(AbiRules *rules)
{
    const InlineCodes *olds = &rules->old->inline_code;
    if (!both_know(rules->old, rules->new, FACT_INLINE_CODE)) {
        if (olds->count)
            add_change(rules, OUTCOME_UNDETERMINED, NULL, "inline code", false,
                       (Location){.file = rules->new->file},
                       "the new side does not record inline code, so %zu definition%s of the old "
                       "headers cannot be compared",
                       olds->count, plural(olds->count));
        return;
    }
    Map old_code = by_name(rules->arena, olds);
    Map new_code = by_name(rules->arena, &rules->new->inline_code);
    Map declared = {0};
    vec_each (entry, &rules->new->entries)
        if (entry->is_declared)
            map_add(rules->arena, &declared, plain_name_of(rules->arena, entry), NULL);
    vec_each (old, olds) {
        const InlineCode *new = map_get(&new_code, old->name);
        if (new)
            compare_bodies(rules, old, new);
        else
            explain_missing(rules, old, &declared);
    }
    vec_each (new, &rules->new->inline_code)
        if (!map_has(&old_code, new->name) && !is_helper(new))
            add_inline_change(rules, OUTCOME_COMPATIBLE, new, new->where, "is added");
}
