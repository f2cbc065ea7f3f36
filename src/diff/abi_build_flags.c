/* Compares the compiler flags that change calls with no change of type. */
#include "abi_rules.h"

#include "abicheck/platform/build_flags.h"

/* An Abi's `build_flags`, ready to be asked. */
typedef struct Build {
    const Abi *abi;
    Map words;
} Build;

static Build build_of(Arena *arena, const Abi *abi)
{
    Build build = {.abi = abi};
    vec_each (word, &abi->build_flags)
        map_add(arena, &build.words, *word, NULL);
    return build;
}

/* NULL if it is unknown. Without an entry, the whole library's. */
static const char *flag_of(Arena *arena, const Build *build, Setting setting, const Entry *entry)
{
    if (entry && entry->has_own_flags)
        return flag_for(entry->build_flags, setting);
    for (size_t i = 0; possible_flag(setting, i); i++) {
        const char *flag = possible_flag(setting, i);
        if (map_has(&build->words, flag) ||
            (entry && map_has(&build->words, flag_of_one_symbol(arena, flag, entry->symbol.name))))
            return flag;
    }
    return usual_flag(build->abi->types->target, setting);
}

static void compare_library_setting(AbiRules *rules, const Build *old, const Build *new,
                                    Setting setting)
{
    const char *before = flag_of(rules->arena, old, setting, NULL);
    const char *after = flag_of(rules->arena, new, setting, NULL);
    if (before && after && !same_string(before, after))
        add_judged(rules, (Ruling){.outcome = OUTCOME_BREAK},
                   (Finding){.rule = RULE(ABI_BUILD_FLAG),
                             .subject = before,
                             .where.file = rules->new->file,
                             .message = "the ELF header states another way to call",
                             .change = CHANGE_VALUE,
                             .expected = before,
                             .actual = after});
}

static void report_symbol(AbiRules *rules, const Entry *entry, const char *before,
                          const char *after)
{
    const char *name = entry->symbol.name;
    if (!before || !after) {
        add_change(rules, OUTCOME_UNDETERMINED, NULL, name, entry->is_beta, entry->where,
                   "%s: one side is built with %s, and the other does not record its flags", name,
                   before ? before : after);
        return;
    }
    add_judged(rules, (Ruling){.outcome = OUTCOME_BREAK},
               (Finding){.rule = RULE(ABI_BUILD_FLAG),
                         .subject = name,
                         .symbol = name,
                         .is_beta = entry->is_beta,
                         .where = entry->where,
                         .message = arena_printf(rules->arena,
                                                 "%s is built for another way to call", name),
                         .change = CHANGE_VALUE,
                         .expected = before,
                         .actual = after});
}

static void compare_function_setting(AbiRules *rules, const Build *old, const Build *new,
                                     Setting setting, const Map *new_entries)
{
    const char *usual = usual_flag(old->abi->types->target, setting);
    vec_each (first, &old->abi->entries) {
        const Entry *second = map_get(new_entries, first->symbol.name);
        if (!second || first->gap || second->gap || !is_in_scope(rules, first) ||
            is_leak(rules->arena, old->abi, first))
            continue;
        const char *before = flag_of(rules->arena, old, setting, first);
        const char *after = flag_of(rules->arena, new, setting, second);
        if (!same_string(before ? before : usual, after ? after : usual) &&
            setting_affects(setting, old->abi->types, first->type) &&
            setting_affects(setting, new->abi->types, second->type))
            report_symbol(rules, second, before, after);
    }
}

void compare_build_flags(AbiRules *rules)
{
    if (!both_know(rules->old, rules->new, FACT_BUILD_FLAGS) ||
        rules->old->types->target != rules->new->types->target)
        return;
    Build old = build_of(rules->arena, rules->old);
    Build new = build_of(rules->arena, rules->new);
    if (!old.words.entries.count && !new.words.entries.count)
        return;
    for (Setting setting = 0; setting < FIRST_FUNCTION_SETTING; setting++)
        compare_library_setting(rules, &old, &new, setting);
    Map new_entries = {0};
    vec_each (entry, &rules->new->entries)
        map_add(rules->arena, &new_entries, entry->symbol.name, (void *)entry);
    for (Setting setting = FIRST_FUNCTION_SETTING; setting < SETTING_COUNT; setting++)
        compare_function_setting(rules, &old, &new, setting, &new_entries);
}
