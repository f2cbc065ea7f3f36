/* The public headers: their declarations, and their names against the baseline. */
#include "source_rules.h"

#include "abicheck/report/catalog.h"

static void check_declared(SourceRules *rules, Check *macro_check, const Functions *functions)
{
    const char *macro = rules->manifest->headers.export_macro;
    map_each (entry, &functions->by_name) {
        const Declaration *declaration = entry->value;
        require_c_linkage(rules, declaration, true);
        if (!macro_check || declaration->has_export_macro)
            continue;
        Finding *finding = add_failure(rules, macro_check, declaration->name,
                                       arena_printf(rules->arena, "is declared without %s", macro),
                                       declaration->where, (Location){0});
        finding->actual = prototype_text(rules, declaration, declaration->name);
        finding->expected = arena_printf(rules->arena, "%s %s", macro, finding->actual);
    }
}

void check_public_headers(SourceRules *rules)
{
    const char *macro = rules->manifest->headers.export_macro;
    Check *macro_check = NULL;
    if (macro && rules->sources->entry_points.input)
        macro_check = begin_rule(rules, RULE(EXPORT_MACRO), "the public declarations", "all have",
                                 "do not all have", macro);
    check_declared(rules, macro_check, &rules->sources->entry_points);
    check_declared(rules, macro_check, &rules->sources->wrapper_only);
}

static bool role_is_whole(const Project *project, Role role)
{
    const Input *input = project_input(project, role);
    return !input || input->file || input->is_optional;
}

void check_baseline(SourceRules *rules)
{
    const Sources *sources = rules->sources;
    const NameList *baseline = sources->baseline;
    bool can_run = baseline && sources->entry_points.is_whole &&
                   role_is_whole(sources->project, ROLE_EXCLUDED_LIST) &&
                   role_is_whole(sources->project, ROLE_UNEXPORTED_LIST);
    if (project_input(sources->project, ROLE_BASELINE))
        runs_or_skips(rules, can_run, RULE(BASELINE_HEADERS), "the baseline against the headers");
    if (!can_run)
        return;
    Check *check = begin_rule(rules, RULE(BASELINE_HEADERS), path_name(baseline->file->path),
                              "agrees with", "disagrees with", "the headers");
    map_each (entry, &sources->entry_points.by_name) {
        const Declaration *declaration = entry->value;
        if (!name_list_has(baseline, entry->key) &&
            !name_list_has(sources->unexported, entry->key) &&
            is_public_name(rules->manifest, entry->key))
            add_failure(rules, check, entry->key,
                        declaration->region
                            ? "is declared under an undecided #if, and is not in the baseline"
                            : "is declared, and is not in the baseline",
                        name_list_location(baseline, entry->key), declaration->where)
                ->severity = declaration->region ? SEVERITY_WARNING : SEVERITY_FAILURE;
        if (name_list_has(sources->excluded, entry->key))
            add_failure(rules, check, entry->key,
                        "is on the excluded list, and is a declared entry point",
                        name_list_location(sources->excluded, entry->key), declaration->where);
    }
    map_each (entry, &baseline->names)
        if (!map_has(&sources->entry_points.by_name, entry->key) &&
            !name_list_has(sources->excluded, entry->key))
            add_failure(rules, check, entry->key, "is in the baseline, and no header declares it",
                        listed_at(entry), in_input(sources->entry_points.input));
    map_each (entry, name_list_names(sources->excluded))
        if (!name_list_has(baseline, entry->key))
            add_failure(rules, check, entry->key,
                        "is on the excluded list, and is not in the baseline",
                        name_list_location(baseline, entry->key), listed_at(entry));
}
