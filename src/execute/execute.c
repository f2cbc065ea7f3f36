#include "abicheck/execute/execute.h"

#include "tasks.h"

#include "abicheck/os/console.h"
#include "abicheck/os/parallel.h"
#include "abicheck/plan/release.h"
#include "abicheck/report/components.h"
#include "abicheck/report/copy.h"
#include "abicheck/report/waivers.h"

Workspace *workspace_within(Arena *arena, const Workspace *parent)
{
    Workspace *own = arena_clone(arena, parent, sizeof *parent);
    own->arena = arena;
    own->error = NEW(arena, Error);
    own->report = NEW(arena, Report);
    *own->report = (Report){.arena = arena, .is_strict = parent->report->is_strict};
    own->report->waivers = waivers_of(arena, parent->settings.manifest, own->error);
    own->disk = tree_clone(arena, parent->disk);
    own->other_trees = (Trees){0};
    if (parent->settings.project)
        own->settings.project = project_clone(own->disk, parent->settings.project);
    return own;
}

bool enter_project(Workspace *workspace, const Subproject *project)
{
    Settings *settings = &workspace->settings;
    settings->manifest = project->manifest;
    if (!settings->targets.count && project->manifest->targets.count)
        settings->target = target_named(project->manifest->targets.items[0]);
    settings->project =
        project_open(workspace->disk, project->manifest, project->root, NULL, workspace->error);
    workspace->report->waivers =
        settings->project ? waivers_of(workspace->arena, project->manifest, workspace->error)
                          : NULL;
    return workspace->report->waivers != NULL;
}

Execution *start_execution(Workspace *workspace, const Plan *plan, Work work, void *context)
{
    Execution *execution = NEW(workspace->arena, Execution);
    *execution = (Execution){workspace, plan, work, context,
                             .tasks = NEW_ARRAY(workspace->arena, Task, plan->components.count)};
    for (size_t i = 0; i < plan->components.count; i++)
        execution->tasks[i] = (Task){execution, &plan->components.items[i], .is_due = true};
    return execution;
}

/* Running the tasks. */

/* A task, and the workspace of a view, which is made before the main one starts to change. */
typedef struct Turn {
    Task *task;
    Workspace *workspace;
    uint64_t size;
} Turn;

static const char *copy_text(Arena *arena, const void *plan, const char *text)
{
    return with_archive_paths(arena, plan, text);
}

static void keep_report(Task *task, const Report *report)
{
    Arena *arena = &task->arena;
    Copier copier = {.arena = arena, .copy_text = copy_text, .context = task->execution->plan};
    task->report = (Report){.arena = arena, .verdict = report_verdict(report)};
    vec_each (check, &report->checks)
        vec_push(arena, &task->report.checks, copy_check(&copier, *check));
    vec_each (coverage, &report->coverage)
        vec_push(
            arena, &task->report.coverage,
            (Coverage){arena_string(arena, coverage->what), coverage->checked, coverage->total});
    task->report.remark = report->remark;
}

/* A release may have hundreds of libraries, so nothing of one is kept but its report. */
static void run_library(Task *task)
{
    Execution *execution = task->execution;
    Arena arena = {0};
    Workspace *own = workspace_within(&arena, execution->workspace);
    own->jobs = execution->jobs_for_each;
    const Subproject *project = task->component->projects[1];
    bool is_done = true;
    if (task->component->is_left_out) {
        own->report->verdict = VERDICT_SKIP;
        own->report->remark = "not checked out";
    } else {
        is_done = (!project || enter_project(own, project)) &&
                  execution->work(own, task->component, execution->context);
    }
    if (is_done && project)
        report_idle_waivers(own->report);
    keep_report(task, own->report);
    task->failure = is_done ? NULL : copy_text(&task->arena, execution->plan, own->error->message);
    size_t done = ++execution->done;
    if (done <= execution->plan->components.count)
        console_show_progress(execution->plan->kind == PLAN_OF_PROJECTS ? "checking the projects"
                                                                        : "comparing the libraries",
                              done, execution->plan->components.count);
    arena_release(&arena);
}

static void take_turn(void *argument)
{
    const Turn *turn = argument;
    Task *task = turn->task;
    if (!turn->workspace) {
        run_library(task);
        return;
    }
    if (!task->execution->work(turn->workspace, task->component, task->execution->context))
        task->failure = turn->workspace->error->message;
    task->report = *turn->workspace->report;
}

static Turn turn_of(Task *task)
{
    const Component *component = task->component;
    Workspace *workspace = task->execution->workspace;
    const Binary *older = component->binaries[0];
    if (task->execution->plan->kind != PLAN_OF_VIEWS)
        return (Turn){task, .size = older && older->library && !component->is_same_build
                                        ? older->library->stamp.size
                                        : 0};
    if (!component->name)
        return (Turn){task, .workspace = workspace};
    Workspace *view = workspace_within(&task->arena, workspace);
    view->settings.target = component->target ? component->target : view->settings.target;

    return (Turn){task, .workspace = view};
}

static int by_falling_size(const void *a, const void *b)
{
    const Turn *first = a;
    const Turn *second = b;
    if (first->size != second->size)
        return first->size < second->size ? 1 : -1;
    return first->task < second->task ? -1 : 1;
}

/* The largest start first, or one of them could be left to run alone at the end. One that is more
 * than a job's share of the work gets all the jobs to itself. */
void run_due_tasks(Execution *execution)
{
    Workspace *workspace = execution->workspace;
    VEC(Turn) turns = {0};
    uint64_t total_size = 0;
    for (size_t i = 0; i < execution->plan->components.count; i++) {
        Task *task = &execution->tasks[i];
        if (task->is_due) {
            vec_push(workspace->arena, &turns, turn_of(task));
            total_size += vec_last(&turns)->size;
        }
        task->is_due = false;
    }
    vec_sort(&turns, by_falling_size);
    size_t alone = 0;
    execution->jobs_for_each = workspace->jobs;
    while (alone < turns.count && turns.items[alone].size > total_size / workspace->jobs)
        take_turn(&turns.items[alone++]);
    execution->jobs_for_each = 1;
    if (alone < turns.count)
        run_tasks(workspace->jobs, take_turn, turns.items + alone, turns.count - alone,
                  sizeof(Turn));
    if (execution->plan->kind != PLAN_OF_VIEWS)
        console_erase_progress();
}

bool gather_reports(Execution *execution)
{
    Workspace *workspace = execution->workspace;
    Report *report = workspace->report;
    for (size_t i = 0; i < execution->plan->components.count; i++)
        arena_adopt(workspace->arena, &execution->tasks[i].arena);
    report->is_of_projects = execution->plan->kind == PLAN_OF_PROJECTS;
    size_t target_count = 0;
    vec_each (component, &execution->plan->components)
        target_count += !component->is_implied;
    if (execution->plan->named_target)
        begin_naming_targets(report, execution->plan->named_target);
    for (size_t i = 0; i < execution->plan->components.count; i++) {
        const Task *task = &execution->tasks[i];
        const Component *component = task->component;
        if (execution->plan->kind != PLAN_OF_VIEWS)
            add_library_report(report, component, &task->report, task->failure);
        else if (!task->failure && component->name)
            add_view_report(report, component, &task->report);
        else if (task->failure && component->is_implied)
            report_unread_view(report, component->name, task->failure);
        else if (task->failure)
            return component->name &&
                   FAIL(workspace->error, "%s: %s", component->name, task->failure);
    }
    if (execution->plan->named_target)
        end_naming_targets(report, target_count);
    return true;
}

bool execute(Workspace *workspace, const Plan *plan, Work work, void *context)
{
    Execution *execution = start_execution(workspace, plan, work, context);
    run_due_tasks(execution);
    return gather_reports(execution);
}
