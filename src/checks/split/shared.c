/* Functions that are exported outside the public header, and declared again by each user. */
#include "source_rules.h"

#include "abicheck/report/catalog.h"

static Functions check_names(SourceRules *rules, const Input *input)
{
    const Strings *names = &rules->manifest->shared.names;
    Functions functions = functions_of(rules->sources, input);
    bool defines = input_has_role(input, ROLE_SHARED_DEFINITIONS);
    Check *check = begin_rule(rules, RULE(SHARED_DECLARATIONS), input_name(input),
                              defines ? "defines" : "declares", "does not have exactly",
                              arena_printf(rules->arena, "the %zu shared functions", names->count));
    vec_each (name, names)
        if (!map_has(&functions.by_name, *name))
            add_missing(rules, check, input,
                        (Missing){*name, *name, defines ? "definition" : "declaration"},
                        (Location){0});
    map_each (entry, &functions.by_name) {
        require_c_linkage(rules, entry->value, defines);
        if (!strings_contain(names, entry->key))
            add_failure(rules, check, entry->key, "is not one of the shared functions",
                        declared_at(entry), (Location){0})
                ->remedy = "Remove it, or add it to `shared` in the manifest.";
    }
    return functions;
}

void check_shared_declarations(SourceRules *rules)
{
    const Project *project = rules->sources->project;
    const Input *definitions = project_input(project, ROLE_SHARED_DEFINITIONS);
    Functions defined = {0};
    if (definitions && definitions->unit)
        defined = check_names(rules, definitions);
    vec_each (entry, &project->inputs) {
        const Input *input = *entry;
        if (!input_has_role(input, ROLE_SHARED_DECLARATIONS) || !input->unit)
            continue;
        Functions declared = check_names(rules, input);
        if (!runs_or_skips(rules, defined.input != NULL, RULE(SHARED_DECLARATIONS),
                           arena_printf(rules->arena, "the signatures in %s", input_name(input))))
            continue;
        TwinList twins = twins_by_name(rules->arena, &defined, &declared);
        compare_signatures(rules,
                           begin_rule(rules, RULE(SHARED_DECLARATIONS), input_name(input),
                                      "has the signatures of", "has other signatures than",
                                      "the definitions"),
                           &twins);
    }
}
