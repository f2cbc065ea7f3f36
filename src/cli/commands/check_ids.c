#include "../command.h"

#include "abicheck/checks/ids/ids.h"
#include "abicheck/read/c/registry.h"
#include "abicheck/read/lists/id_baseline.h"
#include "abicheck/report/catalog.h"
#include "abicheck/report/inputs.h"

static bool read_at_revision(Run *run, const Project *project, const IdRegistry *registry,
                             const char *path, NumberedNames *known)
{
    Tree tree = {.arena = run->arena,
                 .revision =
                     git_tree_open(run->arena, project->root, run->options.against, run->error)};
    if (!tree.revision)
        return false;
    if (tree_status(&tree, path, run->error) == PATH_ABSENT)
        return FAIL(run->error, "%s is not tracked at %s", registry->path, run->options.against);
    const SourceFile *file = tree_read(&tree, path_for_display(run->arena, path), run->error);
    return file && read_registrations(run->arena, file, registry->counter, known, run->error);
}

static bool check_uses(Run *run, Project *project, const IdRegistry *registry,
                       const NumberedNames *current, const NumberedNames *before_shift)
{
    vec_each (list, &registry->lists) {
        NumberedNames members = {0};
        const Input *input = project_read_path(project, list->path, run->error);
        if (!input ||
            (input->file && !read_template_lists(run->arena, input->file, list->template_name,
                                                 &members, run->error)))
            return false;
        if (members.count)
            check_id_list(run->report, registry->name, current, &members, &list->expected_for,
                          input->file);
        else
            report_remark(run->report, CHECK_SKIP, RULE(ID_UNREGISTERED),
                          "the %s lists of %s are not checked: %s", list->template_name, list->path,
                          input->file ? "it has none" : input->absence);
    }
    vec_each (site, &registry->switches) {
        NumberedNames cases = {0};
        const Input *input = project_read_path(project, site->path, run->error);
        if (!input || (input->file && !read_numbered_cases(run->arena, input->file, site->call,
                                                           &cases, run->error)))
            return false;
        if (cases.count)
            check_id_cases(run->report, registry->name, current, before_shift, &cases, input->file);
        else
            report_remark(run->report, input->file ? CHECK_SKIP : CHECK_NOTE, RULE(ID_CASE),
                          "%s has no cases to check%s", site->path,
                          input->file ? "" : ": it is absent");
    }
    return true;
}

static void record(Run *run, const IdRegistry *registry, const Input *baseline, Check *moves,
                   const NumberedNames *next)
{
    if (moves && check_fails(moves) && !run->options.force) {
        report_remark(run->report, CHECK_NOTE, NULL,
                      "%s is left as it was: recording a renumbering takes --force",
                      registry->baseline);
        return;
    }
    if (moves && check_fails(moves)) {
        moves->kind = CHECK_NOTE;
        moves->text = "a renumbering is recorded by --force";
        vec_each (finding, &moves->findings)
            finding->severity = SEVERITY_WARNING;
    }
    Text text = {.arena = run->arena};
    id_baseline_write(&text, registry->name, next);
    add_output(run, (OutputFile){.path = baseline->path,
                                 .content = saved_like(baseline->file, &text),
                                 .mode = WRITE_BACK,
                                 .fence = project_fence(run->workspace.settings.project)});
}

static bool check_registry(Run *run, Project *project, const IdRegistry *registry)
{
    const Options *options = &run->options;
    NumberedNames current = {0};
    NumberedNames known = {0};
    const Input *source = project_read_path(project, registry->path, run->error);
    if (source && !source->file)
        return FAIL(run->error, "%s: cannot read the %s list: %s", source->path, registry->name,
                    source->absence);
    if (!source ||
        !read_registrations(run->arena, source->file, registry->counter, &current, run->error))
        return false;
    const Input *baseline = NULL;
    if (options->against) {
        if (!read_at_revision(run, project, registry, source->path, &known))
            return false;
    } else {
        baseline = project_read_path(project, registry->baseline, run->error);
        if (!baseline ||
            (baseline->file && !id_baseline_parse(run->arena, baseline->file, &known, run->error)))
            return false;
    }
    Check *moves = !baseline || baseline->file
                       ? check_id_history(run->report, registry->name, &known, &current)
                       : NULL;
    check_id_duplicates(run->report, registry->name, &current);
    bool fails_on_shift = moves && check_fails(moves) && !options->force;
    if (!check_uses(run, project, registry, &current,
                    fails_on_shift ? &known : &(NumberedNames){0}))
        return false;
    if (options->update && baseline) {
        NumberedNames next = ids_to_record(run->arena, &known, &current);
        record(run, registry, baseline, moves, &next);
        return true;
    }
    if (moves || !baseline)
        return true;
    report_remark(run->report, CHECK_SKIP, RULE(ID_MOVED), "there is no %s to compare with",
                  registry->baseline);
    return report_exit_code(run->report) ||
           FAIL(run->error,
                "%s: no ID baseline; write it with --update, or compare with --against GIT_REF",
                baseline->path);
}

bool run_check_ids(Run *run)
{
    const Options *options = &run->options;
    if ((options->force && !options->update) || (options->update && options->against))
        return FAIL(run->error,
                    options->update
                        ? "--update records against the baseline, so it does not go with --against"
                        : "--force goes with --update");
    if (!run->manifest->ids.count)
        return FAIL(run->error, "%s: the manifest has no `ids`, so there is nothing to check",
                    location_text(run->arena, run->manifest->where));
    Project *project = open_project(run);
    if (!project)
        return false;
    vec_each (registry, &run->manifest->ids)
        if (!check_registry(run, project, registry))
            return false;
    report_git_reads(run->report, project);
    return true;
}
