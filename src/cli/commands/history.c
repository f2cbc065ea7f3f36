#include "../command.h"

#include "abicheck/execute/history.h"
#include "abicheck/plan/history.h"

bool run_history(Run *run)
{
    const Options *options = &run->options;
    const Project *project = open_project(run);
    if (!project)
        return false;
    if (run->workspace.settings.targets.count > 1)
        return FAIL(run->error, "a history is of one target; give --target once");
    SideRequest side = {.headers = options->arguments,
                        .search = SEARCH_PROJECT,
                        .depth = DEPTH_ABI,
                        .misfit = MISFIT_DROPS_NAMES};
    bool is_of_many = !side.headers.count && has_projects(run->manifest);
    bool has_project = project->root && (is_of_many || project_input(project, ROLE_PUBLIC_HEADER));
    if (!side.headers.count && !has_project && path_is_folder("include"))
        vec_push(run->arena, &side.headers, "include");
    if (!side.headers.count && !has_project)
        return FAIL(run->error, "history needs the public headers: name them, or their folder");
    const char *inside =
        side.headers.count ? path_resolved(run->arena, side.headers.items[0]) : project->root;
    const char *top = git_work_tree(run->arena, git_outer_work_tree(run->arena, inside));
    if (!top)
        return FAIL(run->error, "%s is not in a git repository", inside);
    GitTags releases = {0};
    if (!plan_history(run->arena, top, options->tags, &releases, run->error))
        return false;
    Policy policy = policy_of(run, run->manifest);
    if (!is_of_many)
        replay_history(&run->workspace, top, &releases, side, policy);
    else if (!replay_projects(&run->workspace, top, &releases, side, policy))
        return false;
    if (!run->report->libraries.count)
        return FAIL(run->error, "%s: no project has a public header", top);
    run->report->is_history = true;
    vec_each (release, &run->report->libraries)
        if (release->verdict != VERDICT_SKIP)
            return true;
    run->report->is_history = false;
    const char *cause = vec_last(&run->report->libraries)->remark;
    run->report->libraries.count = 0;
    return FAIL(run->error, "no two releases could be compared; %s %s", vec_last(&releases)->name,
                cause);
}
