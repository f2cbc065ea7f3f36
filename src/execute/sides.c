/* One reading of a side, or of two side by side. `read_planned` names the passes:
 *
 *   1. The headers are read, while a worker opens the debug info.
 *   2. The plan settles what only they can tell: the language, and the public names.
 *   3. The debug info is asked for the types that are wanted, and each side becomes an ABI. */
#include "sides.h"

#include "abicheck/os/parallel.h"
#include "abicheck/read/debug/debug_info.h"
#include "abicheck/read/library/library.h"
#include "abicheck/report/inputs.h"

typedef struct FirstTask {
    const SidePlan *plan;
    HeaderView *view;      /* to fill; else... */
    const CxxName **names; /* these, in... */
    Arena arena;
} FirstTask;

static void run_first_task(void *argument)
{
    FirstTask *task = argument;
    if (task->view)
        *task->view = read_first_view(task->plan);
    else
        *task->names = demangle_exports(&task->arena, task->plan->library);
}

/* A worker that is reading ahead waits until the exports have met their declarations, so those are
 * demangled meanwhile. */
static void read_headers(const SidePlan *plans, Worker *const *workers, size_t count, unsigned jobs,
                         HeaderView *views, const CxxName **names)
{
    FirstTask tasks[2 * MOST_SIDES] = {0};
    size_t task_count = 0;
    for (size_t i = 0; i < count; i++)
        if (plans[i].headers.files.count)
            tasks[task_count++] = (FirstTask){&plans[i], .view = &views[i]};
    for (size_t i = 0; i < count; i++)
        if (workers[i])
            tasks[task_count++] = (FirstTask){&plans[i], .names = &names[i]};
    run_tasks(jobs, run_first_task, tasks, task_count, sizeof *tasks);
    for (size_t i = 0; i < task_count; i++)
        arena_adopt(tasks[i].plan->arena, &tasks[i].arena);
}

static Side side_of(const SidePlan *plan, const HeaderView *view, const CxxName *export_names,
                    const Strings *public_names)
{
    Manifest *manifest = arena_clone(plan->arena, plan->manifest, sizeof *manifest);
    manifest->names.public = *public_names;
    Side side = {*plan,
                 *view,
                 {plan->library, export_names, .headers = view->unit},
                 manifest,
                 .abi = plan->stored};
    if (view->unit)
        side.evidence.promised = promises_of(plan->arena, manifest, view->unit);
    side.foreign = drop_foreign_promises(plan, &side.evidence.promised);
    return side;
}

static bool have_failed(const SidePlan *plans, size_t count)
{
    return error_is_set(plans[0].error) || error_is_set(plans[count - 1].error);
}

static bool link_views(Workspace *workspace, const SidePlan *plans, HeaderView *views,
                       const CxxName *const *export_names, Worker **workers, size_t count,
                       Side *sides)
{
    if (count > 1)
        digest_absent_submodules(plans, views);
    PublicNames names = plan_public_names(plans, views, count);
    CxxScope scopes[MOST_SIDES];
    report_public_names(workspace->report, &names);
    plan_cxx_scopes(plans, views, &names.patterns, count, scopes);
    for (size_t i = 0; i < count; i++)
        sides[i] = side_of(&plans[i], &views[i], export_names[i], &names.patterns);

    link_sides(sides, scopes, workers, count, workspace->jobs);
    return !have_failed(plans, count) && require_substance(sides, count) &&
           (count == 1 || set_aside_stranded_names(&sides[0], &sides[1]));
}

static bool read_planned(Workspace *workspace, const SidePlan *plans, Worker **workers,
                         size_t count, Side *sides)
{
    HeaderView views[MOST_SIDES] = {0};
    const CxxName *export_names[MOST_SIDES] = {0};
    read_headers(plans, workers, count, workspace->jobs, views, export_names);
    settle_language(plans, views, export_names, count);
    for (size_t i = 0; i < count; i++)
        if (views[i].failure)
            return FAIL(plans[i].error, "%s", views[i].failure);
    return link_views(workspace, plans, views, export_names, workers, count, sides);
}

bool link_c_views(Workspace *workspace, const Side *sides, size_t count, Side *views)
{
    /* One reading may serve both sides. */
    if (count > 1 && sides[0].view.as_c && sides[0].view.as_c == sides[1].view.as_c) {
        bool is_linked = link_c_views(workspace, &sides[1], 1, &views[1]);
        views[0] = views[1];
        return is_linked;
    }
    SidePlan plans[MOST_SIDES] = {sides[0].plan, sides[count - 1].plan};
    HeaderView as_c[MOST_SIDES] = {0};
    const CxxName *export_names[MOST_SIDES] = {0};
    for (size_t i = 0; i < count; i++) {
        plans[i].error = NEW(workspace->arena, Error);
        plans[i].headers.language = LANGUAGE_C;
        export_names[i] = sides[i].evidence.export_names;
        if (sides[i].view.as_c)
            as_c[i] = *sides[i].view.as_c;
        if (plans[i].stored)
            plans[i].stored = plans[i].stored->c_view;
    }
    bool is_linked = link_views(workspace, plans, as_c, export_names, (Worker *[MOST_SIDES]){NULL},
                                count, views);
    for (size_t i = count; i--;)
        if (error_is_set(plans[i].error))
            *workspace->error = *plans[i].error;
    if (sides[0].plan.arena != workspace->arena)
        arena_adopt(workspace->arena, sides[0].plan.arena);
    return is_linked;
}

/* Most changes to a repository leave a project's headers alone. One reading then serves both sides.
 */
static bool read_as_one(Workspace *workspace, const SidePlan plans[2], Side sides[2])
{
    Workspace trial = *workspace;
    SidePlan plan = plans[1];
    trial.report = &(Report){.arena = workspace->arena};
    plan.error = NEW(workspace->arena, Error);
    plan.request.misfit = plans[0].request.misfit;
    Side side;
    if (!read_planned(&trial, &plan, (Worker *[]){NULL}, 1, &side) ||
        !tree_agrees_with(plan.tree, plans[0].tree) ||
        git_absent_submodules(plans[0].tree->revision)->entries.count)
        return false;
    vec_append(workspace->arena, &workspace->report->checks, &trial.report->checks);
    sides[0] = sides[1] = side;
    sides[0].plan = plans[0];
    return true;
}

bool read_requested(Workspace *workspace, const SideRequest *requests, size_t count, Side *sides)
{
    static const char *const labels[MOST_SIDES] = {"old ", "new "};
    SidePlan plans[MOST_SIDES];
    Worker *workers[MOST_SIDES] = {0};
    for (size_t i = 0; i < count; i++) {
        Arena *arena = workspace->arena;
        plans[i] = (SidePlan){arena, workspace->disk, NEW(arena, Error), &workspace->settings,
                              .request = requests[i]};
        sides[i] = (Side){.plan = plans[i]};
    }
    if (count > 1) {
        plans[0].arena = NEW(workspace->arena, Arena);
        plans[0].tree = NEW(workspace->arena, Tree);
        plans[0].tree->arena = plans[0].arena;
        plans[0].tree->today = requests[1].revision ? NULL : plans[1].tree;
        vec_push(workspace->arena, &workspace->other_trees, plans[0].tree);
    }
    bool is_read = plan_sides(plans, count);
    for (size_t i = 0; is_read && i < count; i++)
        if (needs_most_debug_info(&plans[i]))
            workers[i] =
                start_reading_ahead(plans[i].arena, plans[i].library, &plans[i].debug_dirs);
    bool is_one =
        is_read && count > 1 && have_equal_headers(plans) && read_as_one(workspace, plans, sides);
    plans[0].tree->today = NULL;
    is_read = is_one || (is_read && read_planned(workspace, plans, workers, count, sides));
    for (size_t i = 0; is_read && i < count; i++) {
        if (workspace->shows_plan)
            report_side_plan(workspace->report, &sides[i], count > 1 ? labels[i] : "");
        report_passed_over(workspace->report, &sides[i], count > 1 ? labels[i] : "");
    }
    for (size_t i = count; i--;) {
        worker_dismiss(workers[i]);
        if (error_is_set(plans[i].error))
            *workspace->error = *plans[i].error;
    }
    if (count > 1)
        arena_adopt(workspace->arena, plans[0].arena);
    return is_read;
}

bool has_been_read(const Workspace *workspace, const char *path)
{
    const char *real = path_resolved(workspace->arena, path);
    vec_each (tree, &workspace->other_trees)
        if (map_has(&(*tree)->files, real))
            return true;
    return map_has(&workspace->disk->files, real);
}
