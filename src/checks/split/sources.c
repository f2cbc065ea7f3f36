/* Runs the source rules in the order of their output. */
#include "abicheck/checks/split/sources.h"

#include "source_rules.h"

#include "abicheck/report/catalog.h"
#include "abicheck/report/inputs.h"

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
        report_remark(rules->report, CHECK_DOUBT, NULL,
                      "%s: %zu name%s under an #if that a missing include could decide; "
                      "undetermined, and counted as present",
                      input_name(input), count, plural(count));
    /* Those of the public headers were reported as they were loaded. */
    if (!input_has_role(input, ROLE_PUBLIC_HEADER))
        report_error_directives(rules->report, input->unit);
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

static SourceRules rules_for(Report *report, const Sources *sources)
{
    const Input *header = project_input(sources->project, ROLE_PUBLIC_HEADER);
    return (SourceRules){.report = report,
                         .arena = report->arena,
                         .sources = sources,
                         .manifest = sources->manifest,
                         .header = header ? input_name(header) : "the public header"};
}

void check_baseline_names(Report *report, const Sources *sources)
{
    SourceRules rules = rules_for(report, sources);
    check_baseline(&rules);
}

void check_sources(Report *report, const Sources *sources)
{
    size_t first_check = report->checks.count;
    SourceRules rules = rules_for(report, sources);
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
    point_to_generator(&rules, first_check);
}
