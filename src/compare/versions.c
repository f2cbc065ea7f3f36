/* New symbols whose version misleads the loader. It checks only that a program's versions exist, so
 * it starts such a program with the old library, and the program dies at the call. */
#include "abi_parts.h"

/* `--default-symver` puts every symbol into a node that is named after the library. */
static bool uses_versions(const Abi *abi)
{
    vec_each (entry, &abi->entries)
        if (entry->symbol.version && !entry->symbol.provider &&
            !same_string(entry->symbol.version, abi->soname))
            return true;
    return false;
}

void compare_versions(AbiComparison *abis)
{
    /* Under a new SONAME, no version has been released yet. */
    abis->has_new_versions = abis->older->has_library && abis->newer->has_library &&
                             same_string(abis->older->soname, abis->newer->soname) &&
                             uses_versions(abis->newer);
    if (!abis->has_new_versions)
        return;
    Arena *arena = abis->arena;
    Map names = {0};
    Map released = {0};
    vec_each (node, &abis->older->version_nodes)
        map_add(arena, &released, node->name, NULL);
    vec_each (entry, &abis->older->entries) {
        if (is_selected(abis, entry))
            map_add(arena, &names, entry->symbol.name, NULL);
        if (entry->symbol.version)
            map_add(arena, &released, entry->symbol.version, NULL);
    }

    vec_each (entry, &abis->newer->entries) {
        const Symbol *symbol = &entry->symbol;
        if (map_has(&names, symbol->name) || !is_selected(abis, entry) ||
            is_leak(arena, abis->newer, entry))
            continue;
        if (!symbol->version || map_has(&released, symbol->version))
            add_change(abis,
                       (Change){symbol->version ? ADDED_TO_OLD_VERSION : ADDED_WITHOUT_VERSION,
                                symbol->name, .detail = symbol->version, .entry = entry});
    }
}
