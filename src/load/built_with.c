/* Sums up the flags of a library's exports. Only what is unusual is listed, so that a snapshot does
 * not depend on whether the compiler recorded its command line. */
#include "built_with.h"

#include "abicheck/platform/build_flags.h"

static bool has_unusual_flag(const Abi *abi, Setting setting, const char *usual)
{
    BuildFlags previous = 0;
    vec_each (entry, &abi->entries) {
        const char *flag =
            entry->build_flags == previous ? NULL : flag_for(entry->build_flags, setting);
        if (flag && !same_string(flag, usual))
            return true;
        previous = entry->build_flags;
    }
    return false;
}

static void note_setting(Arena *arena, Abi *abi, Setting setting)
{
    const char *usual = usual_flag(abi->types->target, setting);
    if (!has_unusual_flag(abi, setting, usual))
        return;
    const char *shared = NULL;
    bool is_shared = true;
    Strings words = {0};
    vec_each (entry, &abi->entries) {
        const char *flag = flag_for(entry->build_flags, setting);
        if (!flag || !setting_affects(setting, abi->types, entry->type))
            continue;
        is_shared &= !shared || same_string(flag, shared);
        shared = flag;
        if (!same_string(flag, usual))
            vec_push(arena, &words, flag_of_one_symbol(arena, flag, entry->symbol.name));
    }
    if (words.count && is_shared)
        vec_push(arena, &abi->build_flags, shared);
    for (size_t i = 0; !is_shared && i < words.count; i++)
        vec_push(arena, &abi->build_flags, words.items[i]);
}

void note_build_flags(Arena *arena, Abi *abi, BuildFlags of_library)
{
    abi->facts |= FACT_BUILD_FLAGS;
    for (Setting setting = 0; setting < FIRST_FUNCTION_SETTING; setting++)
        if (flag_for(of_library, setting))
            vec_push(arena, &abi->build_flags, flag_for(of_library, setting));
    for (Setting setting = FIRST_FUNCTION_SETTING; setting < SETTING_COUNT; setting++)
        note_setting(arena, abi, setting);
    strings_sort(&abi->build_flags);
}
