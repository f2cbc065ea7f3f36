#include "abicheck/report/catalog.h"
#include "abicheck/report/inputs.h"

void report_git_reads(Report *report, const Project *project)
{
    vec_each (path, &project->read_from_git)
        report_remark(report, CHECK_NOTE, NULL, "%s is not checked out; reading it from HEAD",
                      *path);
}

static bool is_required(const Input *input)
{
    return !input->is_optional &&
           (input->is_entry_header || !input_has_role(input, ROLE_INTERNAL_HEADER)) &&
           !input_has_role(input, ROLE_NEEDED_BASELINE) &&
           !input_has_role(input, ROLE_ACCEPTED_LEAKS);
}

/* Without one of these the gate would hold nothing to anything, and stay green. */
static bool is_vital(const Project *project, const Input *input)
{
    bool is_checked_out = false;
    vec_each (other, &project->inputs)
        is_checked_out |= !(*other)->provider && (*other)->file;
    return is_checked_out && !input->provider &&
           (input_has_role(input, ROLE_PUBLIC_HEADER) || input_has_role(input, ROLE_SNAPSHOT));
}

void report_no_snapshot(Report *report, const Input *expected)
{
    report_remark(
        report, CHECK_ADVICE, NULL,
        "no snapshot, so types and constants are not compared with an earlier release; %s",
        expected ? arena_concat(report->arena, "`abicheck check LIB --update` records ",
                                path_for_display(report->arena, expected->path))
                 : "`--snapshot FILE --update` records one");
}

static void report_absent(Report *report, const Project *project, const Provider *provider,
                          bool require_all)
{
    Check *check = report_rule(report, RULE(INPUT_MISSING), NULL, NULL);
    vec_each (entry, &project->inputs) {
        const Input *input = *entry;
        if (input->provider != provider || input->file)
            continue;
        const char *path = path_for_display(report->arena, input->path);
        if (is_required(input))
            check_add(report, check,
                      require_all || is_vital(project, input) ? SEVERITY_FAILURE : SEVERITY_NOTE,
                      path_name(path), (Location){.file = source_file_named(report->arena, path)},
                      "%s", input->absence);
        else if (input->is_optional && input_has_role(input, ROLE_SNAPSHOT))
            report_no_snapshot(report, input);
        else if (input->is_optional)
            report_remark(report, CHECK_NOTE, NULL, "%s is absent, and counts as empty", path);
    }
    if (!check->findings.count)
        return;
    const char *own = project->manifest->name ? project->manifest->name : "the project";
    check->kind = require_all || check_fails(check) ? CHECK_RULE : CHECK_SKIP;
    check->text = arena_printf(
        report->arena, "%zu of %s's%s sources could not be read; %s", check->findings.count,
        provider ? provider->name : own, provider ? "" : " own",
        require_all ? "--require-provider needs them all" : "the rules that need them do not run");
}

void report_absent_inputs(Report *report, const Project *project, bool require_all)
{
    report_absent(report, project, NULL, require_all);
    vec_each (provider, &project->manifest->providers)
        report_absent(report, project, provider, require_all);
}
