/* Compares the compiler flags that change calls with no change of type. */
#include "abi_parts.h"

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

static void compare_library_setting(AbiComparison *abis, const Build *older, const Build *newer,
                                    Setting setting)
{
    const char *before = flag_of(abis->arena, older, setting, NULL);
    const char *after = flag_of(abis->arena, newer, setting, NULL);
    if (before && after && !same_string(before, after))
        add_change(abis, (Change){LIBRARY_FLAG_CHANGED, before, before, .after = after});
}

static void compare_function_setting(AbiComparison *abis, const Build *older, const Build *newer,
                                     Setting setting, const Map *new_entries)
{
    const char *usual = usual_flag(older->abi->types->target, setting);
    vec_each (first, &older->abi->entries) {
        const Entry *second = map_get(new_entries, first->symbol.name);
        if (!second || first->gap || second->gap || !is_selected(abis, first) ||
            is_leak(abis->arena, older->abi, first))
            continue;
        const char *before = flag_of(abis->arena, older, setting, first);
        const char *after = flag_of(abis->arena, newer, setting, second);
        if (!same_string(before ? before : usual, after ? after : usual) &&
            setting_affects(setting, older->abi->types, first->type) &&
            setting_affects(setting, newer->abi->types, second->type))
            add_change(abis,
                       (Change){before && after ? SYMBOL_FLAG_CHANGED : SYMBOL_FLAG_UNRECORDED,
                                second->symbol.name, before, after, before ? before : after,
                                second->where, .is_beta = second->is_beta, .entry = second});
    }
}

void compare_build_flags(AbiComparison *abis)
{
    if (!both_know(abis->older, abis->newer, FACT_BUILD_FLAGS) ||
        abis->older->types->target != abis->newer->types->target)
        return;
    Build older = build_of(abis->arena, abis->older);
    Build newer = build_of(abis->arena, abis->newer);
    if (!older.words.entries.count && !newer.words.entries.count)
        return;
    for (Setting setting = 0; setting < FIRST_FUNCTION_SETTING; setting++)
        compare_library_setting(abis, &older, &newer, setting);
    Map new_entries = {0};
    vec_each (entry, &abis->newer->entries)
        map_add(abis->arena, &new_entries, entry->symbol.name, (void *)entry);
    for (Setting setting = FIRST_FUNCTION_SETTING; setting < SETTING_COUNT; setting++)
        compare_function_setting(abis, &older, &newer, setting, &new_entries);
}
