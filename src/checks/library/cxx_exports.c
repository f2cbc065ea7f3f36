/* A library's C++ exports against the outline of its headers. */
#include "abicheck/checks/library/libraries.h"
#include "abicheck/platform/cxx_abi.h"
#include "abicheck/report/catalog.h"

static const Outline *outline_of(const LibraryRules *rules)
{
    return rules->offers.exports.count ? &rules->headers->outline : NULL;
}

/* Inline code that names a private function does not prove that it calls this one. */
static bool is_promised_symbol(const LibraryRules *rules, const OutlinedSymbol *symbol)
{
    return needs_one_export(symbol) && symbol->offer == OFFER_PUBLIC &&
           is_public_name(rules->manifest, symbol->signature);
}

static bool is_missing(const LibraryRules *rules, const OutlinedSymbol *symbol)
{
    return is_promised_symbol(rules, symbol) && !map_has(&rules->offers.found, symbol->name.key);
}

Strings unexported_cxx_declarations(Arena *arena, const LibraryRules *rules)
{
    const Outline *outline = outline_of(rules);
    Strings signatures = {0};
    for (size_t i = 0; outline && i < outline->symbols.count; i++) {
        const OutlinedSymbol *symbol = outline->symbols.items[i];
        if (is_missing(rules, symbol))
            vec_push(arena, &signatures, symbol->signature);
    }
    return signatures;
}

void check_cxx_exports(const LibraryRules *rules)
{
    const Outline *outline = outline_of(rules);

    if (!outline)
        return;
    Check *check = report_rule(rules->report, RULE(DECLARED_NOT_EXPORTED), NULL, NULL);
    size_t declared = 0;
    size_t missing = 0;
    vec_each (entry, &outline->symbols) {
        const OutlinedSymbol *symbol = *entry;
        declared += is_promised_symbol(rules, symbol);
        if (!is_missing(rules, symbol))
            continue;
        missing++;
        if (!name_list_has(rules->unexported, symbol->signature))
            check_add(rules->report, check,
                      symbol->is_conditional || rules->has_c_api ? SEVERITY_WARNING
                                                                 : SEVERITY_FAILURE,
                      symbol->signature, symbol->where, "%s is declared%s, and is not exported",
                      symbol->signature, symbol->is_conditional ? " under an undecided #if" : "");
    }
    if (declared)
        check->text =
            arena_printf(rules->report->arena,
                         "%zu of %zu declared C++ functions and variables are exported, %zu "
                         "are not",
                         declared - missing, declared, missing);
}
