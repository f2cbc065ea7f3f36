/* What was compiled against what was declared, and a wrapper against its private library. */
#include "library_rules.h"

#include "abicheck/report/catalog.h"
#include "abicheck/report/changes.h"
#include "abicheck/report/coverage.h"

typedef struct Tallies {
    Tally functions, variables;
} Tallies;

static void finish(const LibraryRules *rules, Comparison *comparison, Check *check,
                   Tallies *tallies, const char *what)
{
    Report *report = rules->report;
    comparison_run(comparison);
    tally_undetermined(comparison);
    if (!comparison->pairs.count)
        check->text = NULL;
    Sections sections = {.faults = check};
    Check **unknowns = &sections.by_rule[RULE_TYPES_UNDETERMINED];
    *unknowns = report_coverage(report, &tallies->functions, what, rules->library->file);
    if (tallies->variables.total) {
        Check *coverage =
            report_coverage(report, &tallies->variables, "variables", rules->library->file);
        if (!tally_unchecked(&tallies->functions))
            *unknowns = coverage;
    }
    sections.without_definition = report_rule(report, RULE(TYPES_UNDETERMINED), NULL,
                                              "the debug info has only part of these types");
    JudgedChanges changes = judge_agreement(comparison, rule_id_of(check->rule));
    report_type_changes(report, &sections, comparison, &changes);
}

static void add_root(Comparison *comparison, Tally *tally, const char *name,
                     CompiledSymbol expected, CompiledSymbol actual, const Library *library)
{
    Gap gap = expected.gap ? expected.gap : actual.gap;
    tally->total++;
    if (gap) {
        vec_push(comparison->arena, &tally->by_gap[gap], name);
        return;
    }
    Pair *pair = compare_symbol(comparison, name, expected.type, actual.type);
    pair->where_before = expected.where;
    pair->where_after = actual.where.file ? actual.where : in_library(library);
    pair->tally = tally;
}

/* Name to CompiledSymbol, for the exports that a client linked today would get. */
static Map compiled_by_name(Arena *arena, const Library *library, const Compiled *compiled)
{
    Map symbols = {0};
    for (size_t i = 0; i < library->exports.count; i++)
        if (library->exports.items[i].is_default && compiled->symbols[i].gap != GAP_NOT_ASKED)
            map_add(arena, &symbols, library->exports.items[i].name, &compiled->symbols[i]);
    return symbols;
}

static void require_writable(const LibraryRules *rules, Check *check,
                             const Declaration *declaration, const Symbol *symbol)
{
    const TypeGraph *types = rules->headers->types;
    if (symbol->is_read_only && !(type_qualifiers(types, declaration->type) & QUALIFIER_CONST) &&
        type_resolved(types, declaration->type)->kind != TYPE_UNKNOWN)
        check_add(rules->report, check, SEVERITY_WARNING, symbol->name, declaration->where,
                  "%s is read-only in the library, and is not declared const", symbol->name);
}

void check_compiled_types(const LibraryRules *rules, const Compiled *compiled)
{
    Arena *arena = rules->report->arena;
    Comparison comparison =
        comparison_of(arena, COMPARE_BUILD, rules->headers->types, compiled->types);
    comparison.has_all_evidence =
        rules->headers->outline.is_read && !rules->headers->missing_includes.count;
    Tallies tallies = {.functions.missing_file = compiled->missing_file,
                       .variables.missing_file = compiled->missing_file};
    Check *check =
        report_rule(rules->report, RULE(COMPILED_TYPES), "the compiled types are the declared ones",
                    "the compiled types differ from the declared ones");
    Map symbols = compiled_by_name(arena, rules->library, compiled);
    map_each (entry, &rules->promised) {
        const Declaration *declaration = entry->value;
        const CompiledSymbol *built = map_get(&symbols, entry->key);
        if (!built)
            continue;
        require_writable(rules, check, declaration,
                         &rules->library->exports.items[built - compiled->symbols]);
        add_root(&comparison, declaration->is_function ? &tallies.functions : &tallies.variables,
                 entry->key,
                 (CompiledSymbol){.type = declaration->type, .where = declaration->where}, *built,
                 rules->library);
    }
    for (size_t i = 0; i < rules->offers.exports.count; i++) {
        OfferedExport offered = rules->offers.exports.items[i];
        const OutlinedSymbol *declaration = offered.declaration;
        if (offered.is_exact && clients_need(offered.offer) &&
            compiled->symbols[i].gap != GAP_NOT_ASKED)
            add_root(&comparison,
                     declaration->kind == SYMBOL_FUNCTION ? &tallies.functions : &tallies.variables,
                     declaration->signature,
                     (CompiledSymbol){.type = declaration->type, .where = declaration->where},
                     compiled->symbols[i], rules->library);
    }
    finish(rules, &comparison, check, &tallies, "functions");
}

/* A stub's own type stands for its call. Any other import has only its declaration, which a
 * compiler records if it likes. */
static void check_import_types(const LibraryRules *rules, const Evidence *wrapper,
                               const Compiled *private_library, const Map *stubs)
{
    Arena *arena = rules->report->arena;
    Comparison comparison =
        comparison_of(arena, COMPARE_BUILD, wrapper->imported_types->types, private_library->types);
    Tallies tallies = {0};
    Map imports = compiled_by_name(arena, wrapper->imports, wrapper->imported_types);
    Map targets = compiled_by_name(arena, rules->private_library, private_library);
    map_each (entry, &imports) {
        const char *stub = public_name_of(arena, rules->manifest, entry->key);
        const CompiledSymbol *declared = entry->value;
        const CompiledSymbol *target = map_get(&targets, entry->key);
        if (target && !(stub && map_has(stubs, stub)))
            add_root(&comparison, &tallies.functions, entry->key, *declared, *target,
                     rules->private_library);
    }
    finish(rules, &comparison,
           report_rule(rules->report, RULE(WRAPPER_TYPES),
                       "the wrapper's other imports have the private library's types",
                       "the wrapper was compiled with other types than the private library"),
           &tallies, "other imports");
}

void check_wrapper_types(const LibraryRules *rules, const Evidence *evidence,
                         const Compiled *private_library)
{
    Arena *arena = rules->report->arena;
    const Compiled *wrapper = evidence->compiled;
    Comparison comparison =
        comparison_of(arena, COMPARE_BUILD, wrapper->types, private_library->types);
    Tallies tallies = {.functions.missing_file = wrapper->missing_file
                                                     ? wrapper->missing_file
                                                     : private_library->missing_file};
    Map stubs = compiled_by_name(arena, rules->library, wrapper);
    Map targets = compiled_by_name(arena, rules->private_library, private_library);
    Strings names = map_sorted_keys(arena, &stubs);
    vec_each (name, &names) {
        const CompiledSymbol *target =
            map_get(&targets, private_name_of(arena, rules->manifest, *name));
        if (target)
            add_root(&comparison, &tallies.functions, *name,
                     *(const CompiledSymbol *)map_get(&stubs, *name), *target,
                     rules->private_library);
    }
    finish(rules, &comparison,
           report_rule(rules->report, RULE(WRAPPER_TYPES),
                       "each stub was compiled with the types of its private function",
                       "a private function was compiled with other types than its stub"),
           &tallies, "private functions");
    check_import_types(rules, evidence, private_library, &stubs);
}
