/* Itanium gives one slot to destroying, and another to deleting. */
#include "abicheck/platform/cxx_abi.h"

#include "abicheck/platform/itanium.h"

const CxxAbi itanium_abi = {"_Z", read_itanium_name, 2, true};
const CxxAbi microsoft_abi = {"?", NULL, 1, false};

const CxxAbi *mangler_of(const char *symbol)
{
    if (starts_with(symbol, itanium_abi.mangling_prefix))
        return &itanium_abi;
    return starts_with(symbol, microsoft_abi.mangling_prefix) ? &microsoft_abi : NULL;
}

bool has_unknown_mangling(const char *symbol)
{
    return is_mangled(symbol) && !mangler_of(symbol)->read_name;
}

CxxName cxx_name_of_symbol(Arena *arena, const char *symbol)
{
    const CxxAbi *abi = mangler_of(symbol);
    CxxName name = abi && abi->read_name ? abi->read_name(arena, symbol) : (CxxName){0};
    return name.role ? name : (CxxName){.plain = symbol, .own = symbol, .key = symbol};
}
