/* Headers alone give no mangled names, so against them a C++ symbol goes by its signature. */
#include "signatures.h"

#include "abi_parts.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/cxx_name.h"

bool is_cxx_entry(const Entry *entry)
{
    return is_mangled(entry->symbol.name) || is_signature(entry->symbol.name);
}

CxxName name_of_entry(Arena *arena, const Entry *entry)
{
    if (entry->signature)
        return cxx_name_of_signature(arena, entry->signature);
    return is_mangled(entry->symbol.name) ? cxx_name_of_symbol(arena, entry->symbol.name)
                                          : cxx_name_of_signature(arena, entry->symbol.name);
}

const char *plain_name_of(Arena *arena, const Entry *entry)
{
    return is_cxx_entry(entry) ? name_of_entry(arena, entry).plain : entry->symbol.name;
}

bool has_declaration_of_its_own(Arena *arena, const Entry *entry)
{
    CxxName name = name_of_entry(arena, entry);
    return name.role == CXX_ITSELF &&
           (!name.has_arguments || entry->signature || !is_mangled(entry->symbol.name));
}

Signatures index_signatures(Arena *arena, const Abi *abi)
{
    Signatures signatures = {.arena = arena};
    vec_each (entry, &abi->entries) {
        if (!is_cxx_entry(entry) || !entry->symbol.is_default)
            continue;
        CxxName name = name_of_entry(arena, entry);
        signatures.has_unreadable |=
            name.role == CXX_UNREADABLE && !is_leak(arena, abi, entry) && !entry->offer;
        if (name.role != CXX_ITSELF)
            continue;
        EntryList *namesakes = MAP_SLOT(arena, &signatures.by_key, name.key, EntryList);
        vec_push(arena, namesakes, entry);
        if (entry->offer == OFFER_UNKNOWN || !abi->has_headers)
            map_add(arena, &signatures.unexplained_names, name.plain, NULL);
    }
    return signatures;
}

SignatureMatch match_signature(const Signatures *signatures, const Entry *older)
{
    CxxName name = name_of_entry(signatures->arena, older);
    const EntryList *same = map_get(&signatures->by_key, name.key);
    if (name.role == CXX_UNREADABLE || (!same && signatures->has_unreadable))
        return (SignatureMatch){.kind = SIGNATURE_UNSURE};
    if (name.role != CXX_ITSELF)
        return (SignatureMatch){.kind = SIGNATURE_IMPLIED};
    if (same)
        return (SignatureMatch){SIGNATURE_FOUND, *same};
    if (!has_declaration_of_its_own(signatures->arena, older) ||
        map_has(&signatures->unexplained_names, name.plain))
        return (SignatureMatch){.kind = SIGNATURE_UNSURE};
    return (SignatureMatch){.kind = SIGNATURE_LOST};
}
