/* Each release is read once, and compared with the last one before it that could be read. A task
 * takes a stretch of releases, so only the one before each stretch is read twice. */
#include "abicheck/execute/history.h"

#include "revisions.h"

#include "abicheck/os/console.h"
#include "abicheck/os/parallel.h"
#include "abicheck/plan/repository.h"
#include "abicheck/report/components.h"
#include "abicheck/report/copy.h"
#include "tasks.h"

#include <stdatomic.h>

enum { STRETCHES_PER_JOB = 4 };

typedef struct Row {
    LibraryResult result;
    Report report;
} Row;

typedef struct Stretch {
    Arena arena; /* has its rows' content */
    Replay replay;
    const GitTags *releases;
    Row *rows;
    atomic_size_t *done;
    size_t start, end;
} Stretch;

static const char *copy_text(Arena *arena, const void *unused, const char *text)
{
    (void)unused;
    return text ? arena_string(arena, text) : NULL;
}

static void keep_findings(Arena *arena, const Report *report, Row *row)
{
    Copier copier = {.arena = arena, .copy_text = copy_text};
    vec_each (check, &report->checks)
        if ((*check)->findings.count && (*check)->kind != CHECK_SKIP)
            vec_push(arena, &row->report.checks, copy_check(&copier, *check));
    row->result.verdict = report->verdict;
    row->result.remark = copy_text(arena, NULL, report->remark);
}

/* `sides[0]` is the last release that could be read, if it has a name. */
static void replay_release(Stretch *stretch, size_t index, Revision *sides[2])
{
    const GitTag *tag = &stretch->releases->items[index];
    Row *row = &stretch->rows[index];
    row->result =
        (LibraryResult){tag->name, sides[0]->name, .verdict = VERDICT_SKIP, .date = tag->date};
    if (sides[0]->name && has_same_files(&stretch->replay, sides[0], tag->name)) {
        row->result.verdict = VERDICT_UNCHANGED;
        sides[0]->name = tag->name;
        return;
    }
    read_revision(&stretch->replay, tag->name, sides[1]);
    if (sides[1]->failure) {
        row->result.remark = arena_concat(&stretch->arena, "cannot be read: ", sides[1]->failure);
        arena_release(&sides[1]->arena);
        return;
    }
    if (sides[0]->name) {
        Arena scratch = {0};
        Report *report = compare_revisions(&scratch, &stretch->replay, sides[0], sides[1]);
        if (report_exit_code(report))
            find_commits(&stretch->replay, sides[0], sides[1], report);
        keep_findings(&stretch->arena, report, row);
        arena_release(&scratch);
    } else {
        row->result.remark = "the first release";
        row->result.is_first = true;
    }
    Revision *done = sides[0];
    arena_release(&done->arena);
    sides[0] = sides[1];
    sides[1] = done;
}

static void replay_stretch(void *argument)
{
    Stretch *stretch = argument;
    Arena lent = {0};
    stretch->replay.disk = &(Tree){.arena = &lent};
    Revision *sides[] = {&(Revision){.name = NULL}, &(Revision){.name = NULL}};
    for (size_t i = stretch->start; i-- && !sides[0]->name;) {
        read_revision(&stretch->replay, stretch->releases->items[i].name, sides[0]);
        if (sides[0]->failure) {
            arena_release(&sides[0]->arena);
            sides[0]->name = NULL;
        }
    }
    for (size_t i = stretch->start; i < stretch->end; i++) {
        replay_release(stretch, i, sides);
        console_show_progress("comparing the releases", ++*stretch->done, stretch->releases->count);
    }
    arena_release(&sides[0]->arena);
    arena_release(&lent);
}

void replay_history(Workspace *workspace, const char *top, const GitTags *releases,
                    SideRequest side, Policy policy)
{
    Arena *arena = workspace->arena;
    Replay replay = {workspace, top, side, .policy = policy};
    Row *rows = NEW_ARRAY(arena, Row, releases->count);
    atomic_size_t done = 0;
    size_t length = workspace->jobs > 1
                        ? releases->count / ((size_t)workspace->jobs * STRETCHES_PER_JOB) + 2
                        : releases->count;
    VEC(Stretch) stretches = {0};
    for (size_t start = 0; start < releases->count; start += length)
        vec_push(arena, &stretches,
                 (Stretch){{0},
                           replay,
                           releases,
                           rows,
                           &done,
                           start,
                           start + length < releases->count ? start + length : releases->count});
    run_tasks(workspace->jobs, replay_stretch, stretches.items, stretches.count, sizeof(Stretch));
    console_erase_progress();
    vec_each (stretch, &stretches)
        arena_adopt(arena, &stretch->arena);
    for (size_t i = 0; i < releases->count; i++)
        add_row(workspace->report, rows[i].result, &rows[i].report);
}

bool replay_projects(Workspace *workspace, const char *top, const GitTags *releases,
                     SideRequest side, Policy policy)
{
    Arena *arena = workspace->arena;
    Plan plan;
    if (!plan_projects(&workspace->settings, NULL, &plan, workspace->error))
        return false;
    vec_each (component, &plan.components) {
        Workspace *own = workspace_within(arena, workspace);
        if (!enter_project(own, component->projects[1]))
            return FAIL(workspace->error, "%s", own->error->message);
        if (!project_input(own->settings.project, ROLE_PUBLIC_HEADER))
            continue;
        policy.manifest = own->settings.manifest;
        policy.ownership = &(Ownership){.own_root = component->projects[1]->root};
        replay_history(own, top, releases, side, policy);
        vec_each (release, &own->report->libraries) {
            Report findings = {.arena = arena};
            vec_each (check, &own->report->checks)
                if ((*check)->library == release->name)
                    vec_push(arena, &findings.checks, *check);
            LibraryResult row = *release;
            row.name = arena_concat(arena, component->name, " ", row.name);
            add_row(workspace->report, row, &findings);
        }
    }
    return true;
}
