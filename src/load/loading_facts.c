#include "loading_facts.h"

#include "abicheck/platform/layout.h"
#include "abicheck/platform/symbol_names.h"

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
    /* Those that the linker chose shift with each new export, and promise nothing. */
    const Ordinals *ordinals = &library->linkage.ordinals;
    if (has_nameless_export(ordinals) || has_fixed_ordinals(ordinals))
        abi->ordinals = *ordinals;
}

/* gcc repeats a type's alignment on its variables, and clang does not. */
static uint32_t beyond_type(const Abi *abi, const Entry *entry, uint32_t align)
{
    return align > type_extent(abi->types, type_element(abi->types, entry->type)).align ? align : 0;
}

void note_loading_facts(Arena *arena, Abi *abi, const AbiParts *parts)
{
    abi->facts |= FACT_LOADING;
    if (parts->library)
        note_linkage(arena, abi, parts->library);
    Map declared = {0}; /* any of a variable's declarations may align it */
    for (size_t i = 0; parts->headers && i < parts->headers->declarations.count; i++) {
        const Declaration *declaration = &parts->headers->declarations.items[i];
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
