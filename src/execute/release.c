/* Compares two whole releases library by library, and two revisions project by project. */
#include "comparison.h"
#include "tasks.h"

#include "abicheck/execute/diff.h"
#include "abicheck/plan/repository.h"
#include "abicheck/report/catalog.h"
#include "abicheck/report/inputs.h"

/* What a library's comparison leaves for the whole release. */
typedef struct LibraryNotes {
    Arena arena;
    Ownership ownership;
    ConventionUse conventions;
    bool has_unread_headers;
} LibraryNotes;

typedef struct ReleaseDiff {
    const Plan *plan;
    Policy policy;
    LibraryNotes *notes;  /* for each component */
    const char *revision; /* of the old projects */
    const Map *told;      /* by all libraries, once each has been compared */
    bool reads_all;       /* that may include a changed header */
} ReleaseDiff;

static bool compare_library(Workspace *workspace, const Component *component,
                            const ReleaseDiff *whole, LibraryNotes *notes, Compared *compared)
{
    notes->ownership = (Ownership){&notes->arena, .others_told = whole->told};
    for (size_t i = 0; i < 2; i++)
        vec_each (path, &component->sides[i].chosen_headers)
            map_add(workspace->arena, &notes->ownership.own_headers,
                    path_resolved(workspace->arena, *path), NULL);
    *compared = (Compared){.policy = whole->policy};
    compared->policy.ownership = &notes->ownership;
    compared->policy.is_hosted_plugin = component->is_hosted_plugin;
    if (!compare_component(workspace, component, compared))
        return false;
    conclude_comparison(workspace->report, compared);
    add_convention_use(&notes->arena, &notes->conventions, &compared->judgment.conventions);
    return true;
}

/* Nobody named these headers, so a run does not fail because they never could be read, or are not
 * this library's. It does if only the new ones have that fault. */
static bool compare_with_or_without_headers(Workspace *workspace, const Component *component,
                                            const ReleaseDiff *whole, LibraryNotes *notes)
{
    Compared compared;
    const SideRequest *requests = component->sides;
    if (compare_library(workspace, component, whole, notes, &compared))
        return true;
    workspace->report->checks.count = 0;
    if (!requests[0].chosen_headers.count && !requests[1].chosen_headers.count)
        return false;
    const char *cause = arena_string(workspace->arena, workspace->error->message);
    bool is_new_fault = !error_is_set(compared.sides[0].plan.error) && requests[1].headers.count;
    bool is_all = !requests[0].library && whole->plan->components.count == 1;
    notes->has_unread_headers = true;
    Component bare = *component;
    bare.sides[0].headers = bare.sides[1].headers = (Strings){0};
    *workspace->error = (Error){0};
    workspace->report->verdict = VERDICT_SKIP;
    if (requests[0].library && !compare_library(workspace, &bare, whole, notes, &compared))
        return false;
    report_unread_headers(workspace->report, cause);
    return (!is_new_fault && !is_all) || FAIL(workspace->error, "%s", cause);
}

/* Its types are read all the same if they are demanded, or if a convention may be about them. */
static bool needs_no_reading(const Workspace *workspace, const Component *component,
                             const ReleaseDiff *whole)
{
    if (whole->reads_all && component->sides[0].chosen_headers.count)
        return false;
    for (Convention convention = 0; convention < CONVENTION_COUNT; convention++)
        if (workspace->settings.manifest->conventions[convention].count)
            return false;
    return component->is_same_build && !workspace->report->is_strict;
}

static Verdict judge_file(Workspace *workspace, ChangeKind kind, const char *name, const char *path)
{
    Change change = {kind, name, .where.file = source_file_named(workspace->arena, path)};
    Policy policy = {.manifest = workspace->settings.manifest};
    return report_unread_library(workspace->report,
                                 (Judged){&change, .ruling = judge_library(kind, &policy)});
}

static Verdict judge_unread(Workspace *workspace, const Component *component, ChangeKind kind)
{
    return judge_file(workspace, kind, component->name,
                      component->binaries[kind != LIBRARY_LOST]->path);
}

static void judge_lost_names(Workspace *workspace, const Component *component,
                             const Clients *clients)
{
    Report *report = workspace->report;
    if (!component->binaries[0])
        return;
    vec_each (name, &component->lost_names) {
        if (clients && !map_has(&clients->needed, *name))
            continue;
        Verdict verdict =
            judge_file(workspace, LIBRARY_NAME_LOST, *name, component->binaries[0]->path);
        if (verdict == VERDICT_BREAKING || report->verdict == VERDICT_UNCHANGED)
            report->verdict = verdict;
    }
}

static bool diff_library(Workspace *workspace, const Component *component, void *context)
{
    const ReleaseDiff *whole = context;
    Report *report = workspace->report;
    const Binary *older = component->binaries[0];
    const Binary *newer = component->binaries[1];
    if (whole->policy.clients && !is_used_by(whole->policy.clients, older)) {
        report->verdict = VERDICT_SKIP;
        report->remark = "not imported from";
    } else if (older && newer && (older->is_foreign || newer->is_foreign)) {
        report->verdict = files_are_equal(older->path, newer->path)
                              ? VERDICT_UNCHANGED
                              : judge_unread(workspace, component, UNREADABLE_LIBRARY_CHANGED);
        report->remark = "in a format that is not read";
    } else if ((older && older->fault) || (newer && newer->fault)) {
        return FAIL(workspace->error, "%s", older && older->fault ? older->fault : newer->fault);
    } else if (!older != !newer) {
        report->verdict = judge_unread(workspace, component, older ? LIBRARY_LOST : LIBRARY_ADDED);
        report->remark = older ? "removed" : "added";
    } else if (needs_no_reading(workspace, component, whole)) {
        report->verdict = VERDICT_UNCHANGED;
        report_rule(report, RULE(ABI_TYPE), "the two files are the same, byte for byte", NULL);
    } else if (!compare_with_or_without_headers(
                   workspace, component, whole,
                   &whole->notes[component - whole->plan->components.items])) {
        return false;
    }
    judge_lost_names(workspace, component, whole->policy.clients);
    return true;
}

static bool diff_project(Workspace *workspace, const Component *component, void *context)
{
    const ReleaseDiff *whole = context;
    Report *report = workspace->report;
    if (!component->projects[1]) {
        report->verdict =
            judge_file(workspace, LIBRARY_LOST, component->name,
                       path_for_display(workspace->arena, component->projects[0]->root));
        report->remark = "removed";
        return true;
    }
    if (!component->projects[0]) {
        bool has_headers = project_input(workspace->settings.project, ROLE_PUBLIC_HEADER) != NULL;
        report->verdict = has_headers ? VERDICT_COMPATIBLE : VERDICT_SKIP;
        report->remark = has_headers ? "added" : "its manifest names no public header";
        return true;
    }
    LibraryNotes *notes = &whole->notes[component - whole->plan->components.items];
    notes->ownership = (Ownership){&notes->arena, .own_root = component->projects[1]->root,
                                   .others_told = whole->told};
    Policy policy = whole->policy;
    policy.ownership = &notes->ownership;
    SideRequest sides[] = {{.search = SEARCH_PROJECT,
                            .revision = whole->revision,
                            .project = component->projects[0],
                            .depth = DEPTH_ABI,
                            .misfit = MISFIT_DROPS_NAMES},
                           {.search = SEARCH_PROJECT, .depth = DEPTH_ABI}};
    Plan views = plan_views(workspace->arena, &workspace->settings, sides, true);
    return diff_views(workspace, &views, policy, NULL);
}

static void name_reached_projects(Report *report, const ReleaseDiff *whole)
{
    Arena *arena = report->arena;
    Map reached = {0};
    for (size_t i = 0; i < whole->plan->components.count; i++)
        vec_each (change, &whole->notes[i].ownership.left)
            if (change->reached)
                map_add(arena, MAP_SLOT(arena, &reached, change->reached, Map),
                        whole->plan->components.items[i].name, NULL);
    vec_each (check, &report->checks) {
        vec_each (finding, &(*check)->findings) {
            const Map *projects =
                finding->severity > SEVERITY_NOTE ? map_get(&reached, finding->subject) : NULL;
            Strings names = projects ? map_sorted_keys(arena, projects) : (Strings){0};
            finding->also_reaches = names.count ? strings_join(arena, &names, ", ") : NULL;
        }
    }
}

static bool is_clean(const Task *task, const LibraryNotes *notes)
{
    vec_each (check, &task->report.checks)
        vec_each (finding, &(*check)->findings)
            if (finding->severity > SEVERITY_NOTE)
                return false;
    return !task->failure && !notes->has_unread_headers && task->report.verdict != VERDICT_SKIP;
}

/* A library that is the same, with the same headers, may include another's header that is not. It
 * stays unread only if the owner has found nothing wrong there. */
static void recall_same_builds(Execution *execution, ReleaseDiff *whole)
{
    const Component *components = whole->plan->components.items;
    size_t count = whole->plan->components.count;
    for (size_t i = 0; i < count; i++)
        whole->reads_all |=
            components[i].has_changed_header && !is_clean(&execution->tasks[i], &whole->notes[i]);
    for (size_t i = 0; i < count; i++)
        execution->tasks[i].is_due = whole->reads_all && components[i].is_same_build &&
                                     components[i].sides[0].chosen_headers.count;
    run_due_tasks(execution);
}

/* Another library may not have seen to a change after all, as when its headers could not be read.
 * Whoever left the change to it is then compared again. */
static void recover_left_changes(Execution *execution, ReleaseDiff *whole)
{
    size_t count = whole->plan->components.count;
    Arena scratch = {0};
    Map told = {0};
    for (size_t i = 0; i < count; i++)
        vec_each (key, &whole->notes[i].ownership.told)
            map_add(&scratch, &told, *key, NULL);
    for (size_t i = 0; i < count; i++)
        vec_each (change, &whole->notes[i].ownership.left)
            execution->tasks[i].is_due |= !is_seen_to(&told, *change);
    whole->told = &told;
    run_due_tasks(execution);
    whole->told = NULL;
    arena_release(&scratch);
}

static void diff_components(Workspace *workspace, ReleaseDiff whole, Work work)
{
    Arena *arena = workspace->arena;
    const Plan *plan = whole.plan;
    whole.notes = NEW_ARRAY(arena, LibraryNotes, plan->components.count);
    Execution *execution = start_execution(workspace, plan, work, &whole);
    run_due_tasks(execution);
    recall_same_builds(execution, &whole);
    recover_left_changes(execution, &whole);
    workspace->report->verdict = VERDICT_UNCHANGED;
    gather_reports(execution);
    name_reached_projects(workspace->report, &whole);
    /* A convention that one library has no use for may be another's. */
    ConventionUse conventions = {0};
    for (size_t i = 0; i < plan->components.count; i++) {
        add_convention_use(arena, &conventions, &whole.notes[i].conventions);
        arena_adopt(arena, &whole.notes[i].arena);
    }
    report_unused_conventions(workspace->report, workspace->settings.manifest, &conventions);
}

bool diff_releases(Workspace *workspace, const ReleaseInput inputs[2], Policy policy,
                   const ClientRequest *clients)
{
    Plan plan = {0};
    SideRequest given[] = {{.include_dirs = inputs[0].include_dirs},
                           {.include_dirs = inputs[1].include_dirs}};
    bool is_planned =
        check_folders(workspace, given, COUNT_OF(given)) &&
        plan_releases(workspace->arena, inputs, workspace->jobs, &plan, workspace->error);
    report_exclusions(workspace->report, &plan);
    is_planned =
        is_planned && narrow_to_release_clients(workspace, clients, &plan, inputs[0].path, &policy);
    if (is_planned)
        diff_components(workspace, (ReleaseDiff){&plan, .policy = policy}, diff_library);
    else
        error_set(workspace->error, "%s",
                  with_archive_paths(workspace->arena, &plan, workspace->error->message));

    return is_planned;
}

bool diff_projects(Workspace *workspace, const char *revision, Policy policy)
{
    Plan plan;
    if (!check_folders(workspace, NULL, 0) ||
        !plan_projects(&workspace->settings, revision, &plan, workspace->error))
        return false;
    diff_components(workspace, (ReleaseDiff){&plan, policy, .revision = revision}, diff_project);
    return true;
}
