#include "../command.h"

#include "abicheck/checks/client_macros.h"
#include "abicheck/checks/split/fix.h"
#include "abicheck/checks/split/sources.h"
#include "abicheck/execute/diff.h"
#include "abicheck/plan/repository.h"
#include "abicheck/report/inputs.h"

static size_t count_read(const Project *project, bool of_provider)
{
    size_t count = 0;
    vec_each (input, &project->inputs)
        count += (*input)->file && ((*input)->provider != NULL) == of_provider;
    return count;
}

static bool explain_no_input(Run *run, const Project *project)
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

static bool check_copies(Workspace *workspace, const Component *view, void *result)
{
    const Sources *sources = sources_read(workspace, NULL);
    if (!sources)
        return false;
    if (!view->name)
        *(const Sources **)result = sources;
    check_sources(workspace->report, sources);
    return true;
}

static bool check_each_target(Run *run, Report *report, Work work, void *context)
{
    if (!open_project(run))
        return false;
    Plan plan = plan_views(run->arena, &run->workspace.settings, NULL, true);
    run->workspace.report = report;
    bool is_done = execute(&run->workspace, &plan, work, context);
    run->workspace.report = run->report;
    return is_done;
}

/* The check that follows reads the fixed text, although the files are written only after it. */
static bool fix_tree(Run *run)
{
    Report trial = {.arena = run->arena};

    const Sources *sources = NULL;
    if (!check_each_target(run, &trial, check_copies, &sources))
        return false;
    FileChanges changes = plan_fixes(run->arena, sources, &trial);
    bool is_dry = run->options.dry_run;
    run->has_product = is_dry;
    vec_each (change, &changes) {
        Check *announcement = report_remark(run->report, CHECK_NOTE, NULL, "%s %s: %zu edit%s",
                                            is_dry ? "would fix" : "fixed", change->file->path,
                                            change->edits.count, plural(change->edits.count));
        if (is_dry) {
            write_patch(&run->product, change, sources->project->repository_root);
            continue;
        }
        OutputFile file = {change->path, changed_text(run->arena, change), WRITE_BACK, change->tree,
                           announcement};
        SourceFile *fixed =
            source_file_from(run->arena, change->file->path, text_string(&file.content),
                             file.content.length, run->error);
        if (!fixed)
            return false;
        tree_put(run->workspace.disk, fixed);
        vec_push(run->arena, &run->files, file);
    }
    return true;
}

/* Leaves `pair` as it is unless the project has both a snapshot and a public header.
 * The copies can be read on top of these headers if only public ones are among them. */
static bool load_snapshot_and_headers(Run *run, Side pair[2], bool *serves_copies)
{
    Project *project = run->workspace.settings.project;
    Input *snapshot = project_input(project, ROLE_SNAPSHOT);
    bool has_header = false;
    if (!snapshot)
        return true;
    vec_each (input, &project->inputs) {
        if (!project_read(project, *input, run->error))
            return false;
        has_header |= (*input)->file && input_has_role(*input, ROLE_PUBLIC_HEADER);
        *serves_copies &= !(*input)->file || !(input_has_role(*input, ROLE_WRAPPER_HEADER) ||
                                               input_has_role(*input, ROLE_INTERNAL_HEADER));
    }
    SideRequest sides[] = {
        {.snapshot = snapshot->file},
        {.search = SEARCH_PROJECT, .depth = DEPTH_ABI, .is_beside_copies = *serves_copies}};
    return !snapshot->file || !has_header || read_sides(&run->workspace, sides, pair);
}

static bool check_further_target(Workspace *workspace, const Component *view)
{
    const Manifest *manifest = workspace->settings.manifest;
    bool has_copies = manifest->names.private_suffix || manifest->shared.names.count;
    bool has_widths = lets_clients_choose_widths(view->target);
    if (!has_copies && !has_widths)
        return true;
    const Sources *sources = sources_read(workspace, NULL);
    if (sources && has_copies)
        check_sources(workspace->report, sources);
    if (sources && has_widths)
        check_client_macros(workspace, &sources->headers);
    return sources != NULL;
}

static bool check_tree(Workspace *workspace, const Component *view, void *context)
{
    Run *run = context;
    const Options *options = &run->options;
    /* The baseline and the snapshot are those of the first target. */
    if (view->name)
        return check_further_target(workspace, view);
    Side pair[2] = {0};
    bool serves_copies = true;
    if (!load_snapshot_and_headers(run, pair, &serves_copies))
        return false;
    const Sources *sources =
        sources_read(workspace, pair[1].view.unit && serves_copies ? &pair[1] : NULL);
    if (!sources)
        return false;
    const Project *project = sources->project;
    if (!count_read(project, false) && !count_read(project, true))
        return explain_no_input(run, project);
    report_git_reads(run->report, project);
    report_absent_inputs(run->report, project, options->require_provider);
    if (!count_read(project, false) && !options->require_provider) {
        run->report->verdict_label = NULL;
        run->report->verdict = VERDICT_SKIP;
        return true;
    }
    check_sources(run->report, sources);
    check_baseline_names(run->report, sources);
    check_client_macros(workspace, &sources->headers);
    if (!check_version_scripts(run->report, sources, pair[0].abi, run->error))
        return false;
    if (pair[1].abi) {
        Policy policy = policy_of(run, pair[1].manifest);
        policy.ignored[0] = names_absent_from(run->arena, pair[0].abi, sources->wrapper_only_list);
        check_against_snapshot(run->report, pair[0].abi, pair[1].abi, &policy);
    }
    return true;
}

static bool check_project(Run *run)
{
    return (!run->options.fix || fix_tree(run)) &&
           check_each_target(run, run->report, check_tree, run);
}

/* What a project's run leaves for the whole one. */
typedef struct ProjectRuns {
    const Run *whole;
    const Plan *plan;
    Run *runs;
    Arena *arenas;
} ProjectRuns;

static bool check_one_of_many(Workspace *workspace, const Component *component, void *context)
{
    const ProjectRuns *all = context;
    size_t index = (size_t)(component - all->plan->components.items);
    Arena *kept = &all->arenas[index];
    Run own = {workspace->arena,  all->whole->options, workspace->settings.manifest, *workspace,
               workspace->report, workspace->error,    .product.arena = kept};
    own.options.source_root = component->projects[1]->root;
    if (!check_project(&own))
        return false;
    all->runs[index].product = own.product;
    vec_each (file, &own.files) {
        OutputFile copy = {arena_string(kept, file->path),
                           {.arena = kept},
                           file->mode,
                           .fence = arena_string(kept, file->fence)};
        text_append(&copy.content, file->content.data, file->content.length);
        vec_push(kept, &all->runs[index].files, copy);
    }
    return true;
}

static bool check_projects(Run *run)
{
    Plan plan;
    if (!open_project(run) || !plan_projects(&run->workspace.settings, NULL, &plan, run->error))
        return false;
    size_t count = plan.components.count;
    ProjectRuns all = {run, &plan, NEW_ARRAY(run->arena, Run, count),
                       NEW_ARRAY(run->arena, Arena, count)};
    bool is_done = execute(&run->workspace, &plan, check_one_of_many, &all);
    run->has_product = run->options.dry_run;
    for (size_t i = 0; i < count; i++) {
        vec_append(run->arena, &run->files, &all.runs[i].files);
        text_add(&run->product, text_string(&all.runs[i].product));
        arena_adopt(run->arena, &all.arenas[i]);
    }
    return is_done;
}

bool run_check_headers(Run *run)
{
    if (run->options.dry_run && !run->options.fix)
        return FAIL(run->error, "--dry-run goes with --fix");
    return has_projects(run->manifest) ? check_projects(run) : check_project(run);
}
