#include "abicheck/report/components.h"

#include "abicheck/report/catalog.h"

#include <string.h>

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

static bool is_plan(const Check *check)
{
    return check->kind == CHECK_INFO && starts_with(check->text, "plan: ");
}

void add_view_report(Report *report, const Component *view, const Report *own)
{
    Arena *arena = report->arena;
    Map known = {0};
    vec_each (check, &report->checks)
        vec_each (finding, &(*check)->findings)
            if (finding->severity > SEVERITY_NOTE)
                map_add(arena, &known, key_of(arena, finding), NULL);
    bool shows_plan = false;
    vec_each (check, &own->checks) {
        shows_plan |= is_plan(*check);
        vec_each (finding, &(*check)->findings) {
            bool is_unasked = view->is_implied && finding->rule == RULE(TYPES_UNDETERMINED);
            if (finding->severity > SEVERITY_NOTE && !is_unasked &&
                map_add(arena, &known, key_of(arena, finding), NULL))
                report_add(report, counterpart_of(report, *check), finding)->view =
                    finding->view ? arena_concat(arena, finding->view, " ", view->name)
                                  : view->name;
        }
    }

    if (shows_plan)
        report_remark(report, CHECK_INFO, NULL, "plan: the headers are also read %s", view->name);
}

static void add_coverage(Report *report, const Coverage *more)
{
    for (size_t i = 0; i < report->coverage.count; i++) {
        Coverage *coverage = &report->coverage.items[i];
        if (same_string(coverage->what, more->what)) {
            coverage->checked += more->checked;
            coverage->total += more->total;
            return;
        }
    }
    vec_push(report->arena, &report->coverage, *more);
}

void add_library_report(Report *report, const Component *library, const Report *own,
                        const char *failure)
{
    const Binary *older = library->binaries[0];
    const Binary *newer = library->binaries[1];
    Verdict verdict = failure ? VERDICT_ERROR : own->verdict;
    vec_push(report->arena, &report->libraries,
             (LibraryResult){library->name, older ? older->place : NULL,
                             newer ? newer->place : NULL, verdict,
                             failure ? failure : own->remark});
    vec_each (original, &own->checks) {
        Check *check = report_rule(report, NULL, NULL, NULL);
        *check = **original;
        check->library = library->name;
        memset(&check->findings, 0, sizeof check->findings);
        vec_each (finding, &(*original)->findings)
            report_add(report, check, finding);
    }
    vec_each (coverage, &own->coverage)
        add_coverage(report, coverage);
    if (verdict > report->verdict)
        report->verdict = verdict;
}

void report_unread_view(Report *report, const char *name, const char *cause)
{
    report_remark(report, CHECK_SKIP, NULL, "not checked %s: %s", name, cause);
}
