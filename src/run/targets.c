#include "abicheck/run/targets.h"

#include "abicheck/base/vec.h"
#include "abicheck/os/parallel.h"
#include "abicheck/report/catalog.h"

typedef struct TargetRun {
    Run *run;
    TargetCheck check;
    void *result;
    bool is_implied; /* by `library.dll`, and not listed */
    bool is_done;
} TargetRun;

typedef VEC(TargetRun) TargetRuns;

/* A run that shares nothing with `run` that either of them writes. */
static Run *run_for_target(const Run *run, const Target *target)
{
    Arena *arena = NEW(run->arena, Arena);
    Run *own = NEW(arena, Run);
    *own = (Run){.arena = arena,
                 .options = run->options,
                 .manifest = run->manifest,
                 .loader = run->loader,
                 .report = NEW(arena, Report),
                 .error = NEW(arena, Error),
                 .is_later_target = true};
    own->report->arena = arena;
    own->loader.arena = arena;
    own->loader.report = own->report;
    own->loader.disk = tree_clone(arena, run->loader.disk);
    own->loader.target = target;
    own->loader.other_trees = (Trees){0};
    return own;
}

static void add_later_targets(const Run *run, TargetCheck check, TargetRuns *runs)
{
    const Manifest *manifest = run->manifest;
    const Target *first = run->loader.target ? run->loader.target : target_host();
    bool has_windows = first->system == SYSTEM_WINDOWS;
    vec_each (name, &manifest->targets) {
        const Target *target = target_named(*name);
        has_windows |= target->system == SYSTEM_WINDOWS;
        if (target != first)
            vec_push(run->arena, runs,
                     (TargetRun){.run = run_for_target(run, target), .check = check});
    }
    if (manifest->library.names[FORMAT_PE] && !has_windows)
        vec_push(run->arena, runs,
                 (TargetRun){.run = run_for_target(run, target_named("x86_64-windows")),
                             .check = check,
                             .is_implied = true});
}

static void check_task(void *task)
{
    TargetRun *one = task;
    one->is_done = open_project(one->run) && one->check(one->run, one->result);
}

static const char *key_of(Arena *arena, const Finding *finding)
{
    return arena_printf(arena, "%s %d %s %s", finding->rule->id, (int)finding->severity,
                        finding->subject, finding->where.file ? finding->where.file->path : "");
}

static Check *counterpart_of(Report *report, const Check *check)
{
    vec_each (own, &report->checks)
        if ((*own)->rule == check->rule && same_string((*own)->failure_text, check->failure_text))
            return *own;
    Check *added = report_rule(report, check->rule, check->text, check->failure_text);
    added->kind = check->kind;
    return added;
}

static void merge_findings(Report *report, const TargetRun *later, Map *known)
{
    Arena *arena = report->arena;
    vec_each (check, &later->run->report->checks) {
        vec_each (finding, &(*check)->findings) {
            bool is_unasked = later->is_implied && finding->rule == RULE(TYPES_UNDETERMINED);
            if (finding->severity == SEVERITY_NOTE || is_unasked ||
                !map_add(arena, known, key_of(arena, finding), NULL))
                continue;
            const char *target = later->run->loader.target->name;
            finding->message = arena_printf(arena, "%s, on %s", finding->message, target);
            if (finding->headline)
                finding->headline = arena_printf(arena, "%s, on %s", finding->headline, target);
            report_add(report, counterpart_of(report, *check), finding);
        }
    }
}

static bool merge_runs(Run *run, const TargetRuns *runs)
{
    Map known = {0};
    vec_each (check, &run->report->checks)
        vec_each (finding, &(*check)->findings)
            if (finding->severity > SEVERITY_NOTE)
                map_add(run->arena, &known, key_of(run->arena, finding), NULL);
    for (const TargetRun *later = runs->items + 1; later <= vec_last(runs); later++) {
        const char *name = later->run->loader.target->name;
        if (later->is_done)
            merge_findings(run->report, later, &known);
        else if (later->is_implied)
            report_remark(run->report, CHECK_SKIP, NULL, "not checked for %s: %s", name,
                          later->run->error->message);
        else
            return FAIL(run->error, "for %s: %s", name, later->run->error->message);
    }
    return true;
}

bool check_each_target(Run *run, TargetCheck check, void *result)
{
    TargetRuns runs = {0};
    vec_push(run->arena, &runs, (TargetRun){.run = run, .check = check, .result = result});
    if (!run->options.target)
        add_later_targets(run, check, &runs);
    run_tasks(run->loader.jobs, check_task, runs.items, runs.count, sizeof *runs.items);
    bool is_done = runs.items[0].is_done && merge_runs(run, &runs);
    for (size_t i = 1; i < runs.count; i++)
        arena_adopt(run->arena, runs.items[i].run->arena);
    return is_done;
}
