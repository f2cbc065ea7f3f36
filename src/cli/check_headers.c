#include "command.h"

#include "abicheck/checks/split/fix.h"
#include "abicheck/checks/split/sources.h"
#include "abicheck/os/path.h"
#include "abicheck/os/replace.h"

static Sources *read_tree(Invocation *run)
{
    HeaderSettings settings = header_settings(run, NULL);
    Project *project = open_project(run);
    return project ? sources_read(project, &settings, run->error) : NULL;
}

static size_t count_read(const Project *project, bool of_provider)
{
    size_t count = 0;
    vec_each (input, &project->inputs)
        count += (*input)->file && ((*input)->provider != NULL) == of_provider;
    return count;
}

static bool explain_no_input(Invocation *run, const Project *project)
{
    const Manifest *manifest = run->manifest;
    if (!manifest->artifacts.count)
        return FAIL(run->error, "%s: the manifest names no artifacts, so there is nothing to check",
                    location_text(run->arena, manifest->where));
    if (project->root)
        return FAIL(run->error,
                    "%s: none of the artifacts is here or tracked at HEAD (such as %s), so there "
                    "is nothing to check",
                    project->root, manifest->artifacts.items[0].path);
    return FAIL(run->error,
                "found no source tree: looked for %s and the other artifacts, also under %s, in %s "
                "and above; give --source-root or --manifest",
                manifest->artifacts.items[0].path, manifest->source_root,
                path_absolute(run->arena, "."));
}

/* Returns the tree as it is afterwards. */
static Sources *fix_tree(Invocation *run, Sources *sources)
{
    FileChanges changes = plan_fixes(run->arena, sources);
    vec_each (change, &changes)
        if (!require_inside(change->tree, change->path, run->error))
            return NULL;
    run->has_output = run->options.dry_run;
    vec_each (change, &changes) {
        if (run->options.dry_run)
            write_patch(&run->output, change, sources->project->repository_root);
        else if (!write_change(run->arena, change, run->error))
            return NULL;
        report_remark(run->report, CHECK_NOTE, NULL, "%s %s: %zu edit%s",
                      run->options.dry_run ? "would fix" : "fixed", change->file->path,
                      change->edits.count, plural(change->edits.count));
    }
    return changes.count && !run->options.dry_run ? read_tree(run) : sources;
}

bool run_check_headers(Invocation *run)
{
    const Options *options = &run->options;
    if (options->dry_run && !options->fix)
        return FAIL(run->error, "--dry-run goes with --fix");
    Sources *sources = read_tree(run);
    if (!sources || (options->fix && !(sources = fix_tree(run, sources))))
        return false;
    Project *project = sources->project;
    if (!count_read(project, false) && !count_read(project, true))
        return explain_no_input(run, project);
    report_inputs(run->report, project, options->require_provider);
    if (!count_read(project, false) && !options->require_provider) {
        run->report->verdict_label = NULL;
        run->report->verdict = VERDICT_SKIP;
        return true;
    }
    check_sources(run->report, sources);
    if (!project_input(project, ROLE_SNAPSHOT) || !sources->entry_points.input)
        return true;
    Evidence headers = {0};
    DiffPolicy policy = diff_policy(run);
    return find_public_headers(project, NULL, &headers.headers, &(Strings){0}, run->error) &&
           check_against_snapshot(run, project, &headers, &policy);
}
