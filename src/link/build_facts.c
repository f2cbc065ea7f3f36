/* What an Abi records of how its library was built and linked. Only unusual flags are listed, so
 * that a snapshot does not depend on whether the compiler recorded its command line. */
#include "merged_types.h"

#include "abicheck/platform/build_flags.h"
#include "abicheck/platform/itanium.h"
#include "abicheck/platform/layout.h"
#include "abicheck/platform/needed_versions.h"
#include "abicheck/platform/symbol_names.h"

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

static bool has_nameless_export(const Ordinals *ordinals)
{
    vec_each (ordinal, ordinals)
        if (!ordinal->name)
            return true;
    return false;
}

static void note_linkage(Arena *arena, Abi *abi, const Library *library)
{
    Strings needed =
        format_of(library)->searches_needed ? sorted_needed(arena, library) : (Strings){0};
    /* Compilers differ in what they link unasked, and a snapshot must not depend on the compiler.
     */
    vec_each (name, &needed)
        if (!is_runtime_library(*name))
            vec_push(arena, &abi->needed, *name);
    abi->version_nodes = library->linkage.version_nodes;
    abi->is_symbolic = library->linkage.is_symbolic;
    abi->reexported = library->linkage.reexported;
    abi->unread_reexported = library->linkage.unread_reexported;
    abi->compatibility_version = library->compatibility_version;
    abi->traits |= library->heeds_compatibility ? TRAIT_HEEDS_COMPATIBILITY : 0U;
    for (size_t i = 0; abi->offers_cxx && i < library->linkage.imports.count; i++) {
        const char *name = library->linkage.imports.items[i].name;
        abi->traits |= (serves_typeinfo(name) ? TRAIT_TYPEINFO : 0U) |
                       (serves_throwing(name) ? TRAIT_THROWS : 0U);
    }
    /* Those that the linker chose shift with each new export, and promise nothing. */
    const Ordinals *ordinals = &library->linkage.ordinals;
    if (has_nameless_export(ordinals) || has_fixed_ordinals(ordinals))
        abi->ordinals = *ordinals;
}

static void note_loader_needs(Arena *arena, Abi *abi, const Evidence *evidence)
{
    enum { MOST_NAMED_IMPORTS = 5 };
    abi->facts |= FACT_LOADER_NEEDS | (evidence->unbound ? FACT_UNBOUND : 0U);
    abi->traits |= evidence->library->linkage.has_executable_stack ? TRAIT_EXECUTABLE_STACK : 0U;
    abi->static_tls = evidence->references->static_tls;
    abi->unbound = evidence->unbound ? *evidence->unbound : (Strings){0};
    abi->needed_versions = latest_needed_versions(arena, evidence->library);
    vec_each (need, &abi->needed_versions)
        if (need->imports.count > MOST_NAMED_IMPORTS)
            need->imports.count = MOST_NAMED_IMPORTS;
}

/* gcc repeats a type's alignment on its variables, and clang does not. */
static uint32_t beyond_type(const Abi *abi, const Entry *entry, uint32_t align)
{
    return align > type_extent(abi->types, type_element(abi->types, entry->type)).align ? align : 0;
}

void note_loading_facts(Arena *arena, Abi *abi, const Evidence *evidence)
{
    abi->facts |= FACT_LOADING;
    if (evidence->library)
        note_linkage(arena, abi, evidence->library);
    if (evidence->library && evidence->references)
        note_loader_needs(arena, abi, evidence);
    Map declared = {0}; /* any of a variable's declarations may align it */
    for (size_t i = 0; evidence->headers && i < evidence->headers->declarations.count; i++) {
        const Declaration *declaration = &evidence->headers->declarations.items[i];
        if (declaration->align && declaration->align > map_number(&declared, declaration->symbol))
            map_put_number(arena, &declared, declaration->symbol, declaration->align);
    }
    vec_each (entry, &abi->entries) {
        if (entry->symbol.kind == SYMBOL_FUNCTION || !entry->type)
            continue;
        size_t align = entry->is_declared ? map_number(&declared, entry->symbol.name) : 0;
        entry->align = beyond_type(abi, entry, (uint32_t)align);
        entry->built_align = beyond_type(abi, entry, entry->built_align);
    }
}
