/* Runs the source rules in the order of their output, and holds those about the public header. */
#include "source_rules.h"

#include "abicheck/model/spell.h"

Check *begin_rule(SourceRules *rules, const Rule *rule, const char *subject, const char *holds,
                  const char *fails, const char *object)
{
    object = object ? arena_printf(rules->arena, " %s", object) : "";
    return report_rule(rules->report, rule,
                       holds ? arena_printf(rules->arena, "%s %s%s", subject, holds, object) : NULL,
                       arena_printf(rules->arena, "%s %s%s", subject, fails, object));
}

bool unless_skipped(SourceRules *rules, bool can_run, const Rule *rule, const char *what)
{
    if (!can_run)
        report_remark(rules->report, CHECK_SKIP, rule, "not checked, for want of an input: %s",
                      what);
    return can_run;
}

const char *prototype_text(SourceRules *rules, const Declaration *declaration, const char *name)
{
    return spell_declaration(rules->arena, rules->sources->types, declaration->type, name);
}

Finding *add_failure(SourceRules *rules, Check *check, const char *name, const char *text,
                     Location where, Location reference)
{
    Finding *finding =
        check_add(rules->report, check, SEVERITY_FAILURE, name, where, "%s %s", name, text);
    finding->reference = reference;
    return finding;
}

Finding *add_missing(SourceRules *rules, Check *check, const Input *input, const char *name,
                     const char *what, Location reference)
{
    const Location *dead = map_get(&input->unit->dead_names, name);
    const char *text = arena_printf(
        rules->arena, dead ? "has its %s in a branch that is never compiled" : "has no %s", what);
    return add_failure(rules, check, name, text, dead ? *dead : in_input(input), reference);
}

void require_c_linkage(SourceRules *rules, const Declaration *declaration, bool may_inherit)
{
    bool is_local = declaration->is_static || declaration->is_hidden;
    if (!is_local &&
        (declaration->has_c_linkage || (may_inherit && declaration->inherits_c_linkage)))
        return;
    const char *public_name = public_name_of(rules->arena, rules->manifest, declaration->name);
    const Declaration *original = map_get(&rules->sources->entry_points.by_name,
                                          public_name ? public_name : declaration->name);
    Finding *finding = add_failure(
        rules, rules->linkage, declaration->name,
        is_local ? "is static, inline or hidden, so it is not exported" : "is not extern \"C\"",
        declaration->where, original && original != declaration ? original->where : (Location){0});
    finding->expected = "C linkage";
    finding->actual = is_local ? "internal linkage" : "C++ linkage";
}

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

static void check_public_headers(SourceRules *rules)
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

static void check_baseline(SourceRules *rules)
{
    const Sources *sources = rules->sources;
    const NameList *baseline = sources->baseline;
    bool can_run = baseline && sources->entry_points.is_whole &&
                   role_is_whole(sources->project, ROLE_EXCLUDED_LIST) &&
                   role_is_whole(sources->project, ROLE_UNEXPORTED_LIST);
    if (!project_input(sources->project, ROLE_BASELINE) ||
        !unless_skipped(rules, can_run, RULE(BASELINE_HEADERS), "the baseline against the headers"))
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

static void report_undecided(SourceRules *rules, const Input *input)
{
    size_t count = 0;
    vec_each (declaration, &input->unit->declarations)
        count += declaration->region && declaration->where.file == input->file &&
                 declaration->is_function &&
                 (is_public_name(rules->manifest, declaration->name) ||
                  is_private_name(rules->manifest, declaration->name));
    vec_each (macro, &input->unit->macros)
        count += (*macro)->is_conditional;
    if (count)
        report_remark(rules->report, CHECK_NOTE, NULL,
                      "%s: %zu name%s under an #if that a missing include could decide; "
                      "undetermined, and counted as present",
                      input_name(input), count, plural(count));
    report_unit_remarks(rules->report, input->unit, false);
}

static void for_each_input(SourceRules *rules, Role role, bool of_provider,
                           void (*check)(SourceRules *, const Input *))
{
    vec_each (input, &rules->sources->project->inputs)
        if (input_has_role(*input, role) && ((*input)->provider != NULL) == of_provider &&
            (*input)->unit)
            check(rules, *input);
}

/* Editing a generated file by hand would be undone by the next run of its generator. */
static void point_to_generator(SourceRules *rules, size_t first_check)
{
    const char *generator = rules->manifest->generator;
    const char *remedy =
        arena_printf(rules->arena, "This file is generated: rerun the generator%s%s.",
                     generator ? ", " : "", generator ? generator : "");
    for (size_t i = first_check; i < rules->report->checks.count; i++)
        vec_each (finding, &rules->report->checks.items[i]->findings)
            vec_each (input, &rules->sources->project->inputs)
                if ((*input)->is_generated && (*input)->file &&
                    finding->where.file == (*input)->file)
                    finding->remedy = remedy;
}

void check_sources(Report *report, const Sources *sources)
{
    const Input *header = project_input(sources->project, ROLE_PUBLIC_HEADER);
    size_t first_check = report->checks.count;
    SourceRules rules = {.report = report,
                         .arena = report->arena,
                         .sources = sources,
                         .manifest = sources->manifest,
                         .header = header ? input_name(header) : "the public header"};
    vec_each (input, &sources->project->inputs)
        if ((*input)->unit)
            report_undecided(&rules, *input);
    rules.linkage = report_rule(report, RULE(C_LINKAGE),
                                sources->types ? "every entry point has C linkage" : NULL,
                                "an entry point lacks C linkage");
    rules.spelling =
        report_rule(report, RULE(PARAMETER_SPELLING), NULL, "parameter names or defaults differ");
    check_public_headers(&rules);
    for_each_input(&rules, ROLE_DECLARATION_COPY, false, check_declaration_copy);
    for_each_input(&rules, ROLE_RENAME_MAP, false, check_rename_map);
    check_wrapper_only(&rules);
    check_stubs(&rules);
    check_stub_bodies(&rules);
    for_each_input(&rules, ROLE_DECLARATION_COPY, true, check_declaration_copy);
    for_each_input(&rules, ROLE_RENAME_MAP, true, check_provider_renames);
    check_shared_declarations(&rules);
    check_baseline(&rules);
    point_to_generator(&rules, first_check);
}
