/*
 * Matches old symbols to new ones as the dynamic linker would: `open@V1` finds `open@V1`, even if
 * the default is now `open@@V2`. If a side has no library, there are no versions and no mangled
 * names: a C symbol then goes by its name, and a C++ one by its signature.
 */
#include "abi_parts.h"
#include "signatures.h"

#include "abicheck/base/path.h"
#include "abicheck/compare/abis.h"
#include "abicheck/platform/binding.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/platform/cxx_name.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/itanium.h"
#include "abicheck/platform/target.h"

typedef struct Matching {
    AbiComparison *abis;
    SymbolTable symbols;   /* of the new side's entries */
    Map nodes;             /* the versions that the new side defines */
    Signatures signatures; /* if a side has no library */
    bool *is_matched;
    bool loses_c_guard;
} Matching;

static Location place_of(const Abi *abi, const Entry *entry)
{
    return entry->where.file ? entry->where : (Location){.file = abi->file};
}

/* Inline functions and templates are compiled into whoever uses them, so nobody depends on ours. */
bool is_leak(Arena *arena, const Abi *abi, const Entry *entry)
{
    if (entry->offer)
        return !clients_need(entry->offer);
    if (!is_mangled(entry->symbol.name))
        return false;
    if (!abi->offers_cxx || (entry->symbol.is_weak && entry->symbol.kind == SYMBOL_FUNCTION))
        return true;
    return is_standard_name(name_family(arena, entry->symbol.name));
}

bool is_old_leak(const AbiComparison *abis, const Entry *entry)
{
    return !abis->selection->is_of_imports && is_leak(abis->arena, abis->older, entry);
}

/* While both have a copy of inline code, the loader lets one of them serve both. */
bool is_compared(Arena *arena, const Abi *abi, const Entry *entry)
{
    if (entry->offer == OFFER_PRIVATE)
        return !abi->has_headers;
    return entry->offer == OFFER_COPY ? entry->gap != GAP_NOT_ASKED : !is_leak(arena, abi, entry);
}

/* Headers do not declare what is kept for clients of earlier ones, nor a mangled name. */
bool is_stray(const Abi *abi, const Entry *entry)
{
    return abi->has_headers && !entry->is_declared && entry->symbol.is_default &&
           !is_cxx_entry(entry);
}

static bool is_outside_api(const AbiComparison *abis, const Entry *entry)
{
    return abis->selection->declared_only && is_stray(abis->older, entry);
}

static void index_entry(Matching *matching, const Entry *entry)
{
    Arena *arena = matching->abis->arena;
    symbol_table_add(arena, &matching->symbols, &entry->symbol);
    if (entry->symbol.version && !entry->symbol.provider)
        map_add(arena, &matching->nodes, entry->symbol.version, NULL);
}

/* NULL stays NULL. */
static const Entry *entry_of(const Symbol *symbol)
{
    _Static_assert(offsetof(Entry, symbol) == 0, "an entry starts with its symbol");
    return (const Entry *)symbol;
}

/* A symbol without a version serves a reference to one only while that node exists. */
static const Entry *find_bound(const Matching *matching, const Symbol *older)
{
    const Symbol *bound = bound_symbol(matching->abis->arena, &matching->symbols, older);
    bool lacks_node =
        bound && older->version && !bound->version && !map_has(&matching->nodes, older->version);
    return lacks_node ? NULL : entry_of(bound);
}

Change *add_symbol_change(AbiComparison *abis, ChangeKind kind, const Entry *older,
                          const Entry *newer, const char *before, const char *after)
{
    add_change(abis, (Change){kind, older->symbol.name, before, after,
                              .where = place_of(abis->newer, newer), .reference = older->where,
                              .is_beta = older->is_beta, .entry = older, .new_entry = newer});
    return vec_last(&abis->changes);
}

/* A change that lies where the entry is declared. */
static Change *note(AbiComparison *abis, ChangeKind kind, const Entry *entry)
{
    add_change(abis, (Change){kind, entry->symbol.name, .where = entry->where,
                              .is_beta = entry->is_beta, .entry = entry});
    return vec_last(&abis->changes);
}

static void compare_binding(Matching *matching, const Entry *older, const Entry *newer)
{
    AbiComparison *abis = matching->abis;
    const Symbol *first = &older->symbol;
    const Symbol *second = &newer->symbol;
    if (!same_string(first->decorated, second->decorated))
        add_symbol_change(abis, SYMBOL_REDECORATED, older, newer, linked_name(first),
                          linked_name(second));
    if (second->provider)
        note(abis, SYMBOL_MOVED, older)->detail = path_name(second->provider);
    if (first->is_weak != second->is_weak || first->is_indirect != second->is_indirect ||
        first->is_protected != second->is_protected)
        note(abis, SYMBOL_REBOUND, older);
    if (first->version && !second->version && map_has(&matching->nodes, first->version))
        note(abis, VERSION_DROPPED, older);
    else if (first->version ? first->is_default != second->is_default : second->version != NULL)
        note(abis, DEFAULT_VERSION_CHANGED, older);
}

static void compare_offers(AbiComparison *abis, const Entry *older, const Entry *newer)
{
    bool is_withdrawn = newer->offer == OFFER_NONE || newer->offer == OFFER_PRIVATE ||
                        newer->offer == OFFER_THROUGH_INLINE;
    if (older->offer != OFFER_PUBLIC || !abis->newer->has_headers || !abis->older->has_headers)
        return;
    Change change = {newer->offer == OFFER_NONE ? SYMBOL_UNDECLARED : SYMBOL_MADE_PRIVATE,
                     older->symbol.name, .where = older->where, .is_beta = older->is_beta,
                     .entry = older};
    bool changes_access = change.kind == SYMBOL_MADE_PRIVATE &&
                          (is_withdrawn || older->calls.is_protected != newer->calls.is_protected);
    /* With a library, the old name itself is found or missed. */
    if (changes_access && abis->older->types->target->cxx->names_hold_access &&
        !abis->newer->has_library) {
        change.kind = ACCESS_RENAMES;
        add_declaration_change(abis, change);
        return;
    }

    if (is_withdrawn)
        add_declaration_change(abis, change);
    change.where = newer->where;
    if (newer->offer == OFFER_PUBLIC && newer->where.file)
        compare_calls(abis, change, older->calls, newer->calls);
}

/* All but its type: how it is bound, and whether the headers still offer it. */
static void compare_standing(Matching *matching, const Entry *older, const Entry *newer)
{
    AbiComparison *abis = matching->abis;
    if (abis->older->has_library && abis->newer->has_library)
        compare_binding(matching, older, newer);
    if (older->starts_constant &&
        default_symbol(&matching->symbols, thread_initializer_of(abis->arena, newer->symbol.name)))
        add_symbol_change(abis, INITIALIZER_GAINED, older, newer, NULL, NULL);
    if (matching->loses_c_guard && older->is_declared && newer->is_declared &&
        older->symbol.kind == SYMBOL_FUNCTION)
        note(abis, C_LINKAGE_LOST, newer);
    if (older->offer || newer->offer)
        compare_offers(abis, older, newer);
    else if (older->is_declared && abis->newer->has_headers && !newer->is_declared &&
             newer->symbol.is_default)
        note(abis, SYMBOL_UNDECLARED, older);
    else if (older->is_declared && newer->is_declared && older->is_beta != newer->is_beta)
        note(abis, newer->is_beta ? SYMBOL_ENTERS_BETA : SYMBOL_LEAVES_BETA, newer)->is_beta =
            false;
    else if (abis->older->has_headers && !older->is_declared && newer->is_declared &&
             older->symbol.is_default)
        note(abis, SYMBOL_DECLARED, newer);
}

static void compare_entries(Matching *matching, const Entry *older, const Entry *newer)
{
    AbiComparison *abis = matching->abis;
    SymbolKind kind = older->symbol.kind;
    matching->is_matched[newer - abis->newer->entries.items] = true;
    if (!abis->selection->is_of_imports && !is_compared(abis->arena, abis->older, older))
        return;
    if (is_outside_api(abis, older)) {
        compare_standing(matching, older, newer);
        abis->strays++;
        return;
    }
    SymbolKind new_kind = newer->symbol.kind;
    if (kind != new_kind && kind != SYMBOL_UNTYPED && new_kind != SYMBOL_UNTYPED) {
        add_symbol_change(abis, SYMBOL_OF_OTHER_KIND, older, newer, symbol_kind_name(kind),
                          symbol_kind_name(new_kind));
        return;
    }
    if ((kind == SYMBOL_DATA || kind == SYMBOL_TLS) && newer->gap != GAP_ONLY_LISTED &&
        !newer->symbol.is_reexported && !is_described_table(abis, older, newer)) {
        compare_variable(abis, older, newer);
        compare_vtable_slots(abis, older, newer);
    }
    compare_standing(matching, older, newer);
    abis->tally.total++;
    count_untyped(abis, older, newer);
    Gap gap = older->gap ? older->gap : newer->gap;
    if (gap || !older->type || !newer->type)
        vec_push(abis->arena, &abis->tally.by_gap[gap], older->symbol.name);
    /* A table whose class one side does not describe has `void` there. */
    if (!older->type || !newer->type ||
        (is_class_table(older->symbol.name) && (older->type == ID_VOID || newer->type == ID_VOID)))
        return;
    Pair *pair = compare_symbol(&abis->types, older->symbol.name, older->type, newer->type);
    pair->where_before = older->where;
    pair->where_after = place_of(abis->newer, newer);
    pair->is_beta = older->is_beta;
    pair->tally = gap ? NULL : &abis->tally;
}

static void add_lost(AbiComparison *abis, const Entry *older)
{
    note(abis, SYMBOL_LOST, older)->where = place_of(abis->older, older);
}

/* `static const int level = 2;` needs no symbol, where `static int level;` had one. */
static bool is_now_constant(const AbiComparison *abis, const Entry *older, const Entry *newer)
{
    return older->symbol.kind == SYMBOL_DATA && newer->offer == OFFER_COPY && !newer->type &&
           older->type && !(type_qualifiers(abis->older->types, older->type) & QUALIFIER_CONST);
}

static void match_by_signature(Matching *matching, const Entry *older)
{
    AbiComparison *abis = matching->abis;
    SignatureMatch match = match_signature(&matching->signatures, older);
    vec_each (newer, &match.entries)
        matching->is_matched[*newer - abis->newer->entries.items] = true;
    const Entry *found = match.entries.count ? match.entries.items[0] : NULL;
    /* An `extern template class` stands for all its members, and has none of their types. */
    if (found && (found->symbol.kind == SYMBOL_UNTYPED || older->symbol.kind == SYMBOL_UNTYPED)) {
        note(abis, INSTANCE_UNCOMPARED, older);
        return;
    }
    bool is_needed = !is_old_leak(abis, older);
    bool are_shared = found && older->offer == OFFER_COPY && older->type && found->type;
    if (found && (found->is_declared || !found->offer || are_shared))
        compare_entries(matching, older, found);
    else if (is_needed &&
             (found ? is_now_constant(abis, older, found) : match.kind == SIGNATURE_LOST))
        add_lost(abis, older);
    else if (found && is_needed)
        compare_offers(abis, older, found);
    else if (match.kind == SIGNATURE_UNSURE && is_needed)
        note(abis, SYMBOL_UNMATCHED, older);
}

static bool goes_by_signature(const AbiComparison *abis)
{
    return abis->older->offers_cxx && (!abis->older->has_library || !abis->newer->has_library);
}

static void match_old(Matching *matching, const Entry *older)
{
    AbiComparison *abis = matching->abis;
    bool has_versions = abis->older->has_library && abis->newer->has_library;
    if (!has_versions && !older->symbol.is_default)
        return;
    if (goes_by_signature(abis) && is_cxx_entry(older)) {
        match_by_signature(matching, older);
        return;
    }
    const Entry *exact = has_versions ? find_bound(matching, &older->symbol) : NULL;
    const Entry *newer =
        exact ? exact : entry_of(default_symbol(&matching->symbols, older->symbol.name));
    if (newer && !exact && has_versions && older->symbol.version && !is_old_leak(abis, older) &&
        !is_outside_api(abis, older)) {
        /* Its clients are broken already, but what else changed matters to whoever ports one. */
        note(abis, VERSION_LOST, older)->detail = older->symbol.version;
        if (!older->symbol.is_default)
            return;
    }
    if (newer)
        compare_entries(matching, older, newer);
    else
        add_lost(abis, older);
}

void compare_symbols(AbiComparison *abis)
{
    const Abi *abi = abis->newer;
    Matching matching = {.abis = abis,
                         .is_matched = NEW_ARRAY(abis->arena, bool, abi->entries.count)};
    matching.loses_c_guard = abis->older->traits & ~abi->traits & TRAIT_C_GUARD &&
                             abi_knows(abi, FACT_DIGESTS) && !abi_knows(abi, FACT_OUTLINE);
    vec_each (node, &abi->version_nodes)
        map_add(abis->arena, &matching.nodes, node->name, NULL);
    vec_each (entry, &abi->entries)
        if (!goes_by_signature(abis) || !is_signature(entry->symbol.name))
            index_entry(&matching, entry);
    if (goes_by_signature(abis))
        matching.signatures = index_signatures(abis->arena, abi);
    bool has_cxx_api = abis->older->has_headers && abis->older->offers_cxx;
    vec_each (entry, &abis->older->entries) {
        if (!is_selected(abis, entry))
            continue;
        has_cxx_api = has_cxx_api || (is_mangled(entry->symbol.name) && !is_old_leak(abis, entry));
        match_old(&matching, entry);
    }
    vec_each (entry, &abi->entries) {
        if (matching.is_matched[entry - abi->entries.items] || !is_selected(abis, entry))
            continue;
        bool is_comparable = entry->is_declared || (abis->older->has_library && abi->has_library);
        /* No declaration names a vtable or a thunk, and a private one may well have no symbol. */
        if (entry->offer && !abis->older->has_library)
            is_comparable &= has_declaration_of_its_own(abis->arena, entry);
        if (is_comparable)
            note(abis, is_leak(abis->arena, abi, entry) ? LEAK_ADDED : SYMBOL_ADDED, entry);
    }
    abis->has_cxx_by_name = has_cxx_api && !both_know(abis->older, abis->newer, FACT_CLASSES);
}
