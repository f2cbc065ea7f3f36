/* New symbols whose version misleads the loader. It checks only that a program's versions exist, so
 * it starts such a program with the old library, and the program dies at the call. */
#include "abi_rules.h"

#include "abicheck/platform/demangle.h"

/* Symbols with one fault make one finding. */
static void add_to_warning(AbiRules *rules, Map *warnings, const Rule *rule, const char *message,
                           const Symbol *symbol)
{
    MapEntry *entry = map_entry(rules->arena, warnings, message);
    if (!entry->value)
        entry->value = arena_clone(rules->arena,
                                   &(Finding){.rule = rule,
                                              .severity = SEVERITY_WARNING,
                                              .subject = symbol->name,
                                              .message = message,
                                              .where.file = rules->new->file,
                                              .is_summary = true},
                                   sizeof(Finding));
    Finding *finding = entry->value;
    finding->touched_symbols++;
    vec_push(rules->arena, &finding->details,
             (Detail){.subject = symbol->name, .text = demangled(rules->arena, symbol->name)});
}

/* `--default-symver` puts every symbol into a node that is named after the library. */
static bool uses_versions(const Abi *abi)
{
    vec_each (entry, &abi->entries)
        if (entry->symbol.version && !entry->symbol.provider &&
            !same_string(entry->symbol.version, abi->soname))
            return true;
    return false;
}

static void warn_of_new_symbols(AbiRules *rules)
{
    Arena *arena = rules->arena;
    Map names = {0};
    Map released = {0};
    vec_each (node, &rules->old->version_nodes)
        map_add(arena, &released, node->name, NULL);
    vec_each (entry, &rules->old->entries) {
        if (!has_private_version(rules, entry))
            map_add(arena, &names, entry->symbol.name, NULL);
        if (entry->symbol.version)
            map_add(arena, &released, entry->symbol.version, NULL);
    }
    Map warnings = {0};
    vec_each (entry, &rules->new->entries) {
        const Symbol *symbol = &entry->symbol;
        if (map_has(&names, symbol->name) || !is_in_scope(rules, entry) ||
            is_leak(arena, rules->new, entry))
            continue;
        if (!symbol->version)
            add_to_warning(rules, &warnings, RULE(VERSION_MISSING),
                           "new symbols are outside every version", symbol);
        else if (map_has(&released, symbol->version))
            add_to_warning(
                rules, &warnings, RULE(VERSION_RELEASED),
                arena_printf(arena, "new symbols join the released version %s", symbol->version),
                symbol);
    }
    const Rule *kinds[] = {RULE(VERSION_MISSING), RULE(VERSION_RELEASED)};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Check *check = report_rule(rules->report, kinds[i], NULL, "new symbols need a new version");
        map_each (warning, &warnings)
            if (((const Finding *)warning->value)->rule == kinds[i])
                report_add(rules->report, check, warning->value);
    }
}

bool has_private_version(const AbiRules *rules, const Entry *entry)
{
    return entry->symbol.version &&
           matches_any(&rules->policy->manifest->conventions[CONVENTION_PRIVATE_VERSIONS],
                       entry->symbol.version);
}

void compare_versions(AbiRules *rules)
{
    const Abi *old = rules->old;
    const Abi *new = rules->new;
    size_t private_count = 0;
    vec_each (entry, &old->entries)
        private_count += has_private_version(rules, entry);
    if (private_count)
        report_remark(rules->report, private_count == old->entries.count ? CHECK_SKIP : CHECK_NOTE,
                      NULL, "%zu of %zu old symbols are in private versions, and are not compared",
                      private_count, old->entries.count);
    /* Under a new SONAME, no version has been released yet. */
    if (old->has_library && new->has_library && same_string(old->soname, new->soname) &&
        uses_versions(new))
        warn_of_new_symbols(rules);
}
