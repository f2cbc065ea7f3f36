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

typedef struct Known {
    Check *check;
    size_t index;
} Known;

/* The same cause has other offsets on another target, and needs no second waiver. Another cause in
 * the same type is not hidden behind a waiver of the first. */
static bool covers(const Finding *known, const Finding *finding)
{
    vec_each (detail, &finding->details) {
        bool is_met = !detail->is_cause || !known->pardon.by;
        vec_each (own, &known->details)
            is_met |= own->change == detail->change && same_string(own->member, detail->member);
        if (!is_met)
            return false;
    }
    return true;
}

static bool joins_report(const Component *view, const Finding *finding)
{
    if (view->is_implied)
        return finding->severity > SEVERITY_NOTE && finding->rule != RULE(TYPES_UNDETERMINED);
    return finding->severity > SEVERITY_NOTE || finding->rule == RULE(ABI_COMPATIBLE);
}

static void add_view_finding(Report *report, Map *knowns, const Component *view, const Check *check,
                             const Finding *finding)
{
    Arena *arena = report->arena;
    Known *known = MAP_SLOT(arena, knowns, key_of(arena, finding), Known);
    Finding *first = known->check ? &known->check->findings.items[known->index] : NULL;
    if (!first || !covers(first, finding)) {
        Check *counterpart = counterpart_of(report, check);
        Finding *added = report_add(report, counterpart, finding);
        added->view =
            finding->view ? arena_concat(arena, finding->view, " ", view->name) : view->name;
        added->target_count = view->target && !view->is_implied;
        *known = (Known){counterpart, counterpart->findings.count - 1};
    } else if (first->target_count && !view->is_implied &&
               !ends_with(first->view, arena_concat(arena, " ", view->target->name))) {
        first->view = arena_concat(arena, first->view, ", ", view->target->name);
        first->target_count++;
    }
}

static Check *note_on_branches(const Report *report)
{
    vec_each (check, &report->checks)
        if ((*check)->rule == RULE(ABI_OTHER_BRANCH))
            return *check;
    return NULL;
}

void add_view_report(Report *report, const Component *view, const Report *own)
{
    Arena *arena = report->arena;
    Map knowns = {0};
    vec_each (check, &report->checks)
        for (size_t i = 0; i < (*check)->findings.count; i++)
            *MAP_SLOT(arena, &knowns, key_of(arena, &(*check)->findings.items[i]), Known) =
                (Known){*check, i};
    bool shows_plan = false;
    vec_each (check, &own->checks) {
        shows_plan |= is_plan(*check);
        vec_each (finding, &(*check)->findings)
            if (joins_report(view, finding))
                add_view_finding(report, &knowns, view, *check, finding);
    }
    /* Then this view has taken the branch. */
    if (view->target && note_on_branches(report) && !note_on_branches(own))
        note_on_branches(report)->text = NULL;
    if (shows_plan)
        report_remark(report, CHECK_INFO, NULL, "plan: the headers are also read %s", view->name);
}

void begin_naming_targets(Report *report, const Target *main_target)
{
    vec_each (check, &report->checks) {
        vec_each (finding, &(*check)->findings) {
            if (finding->view || !rule_compares_releases(finding->rule))
                continue;
            finding->view = arena_concat(report->arena, "on ", main_target->name);
            finding->target_count = 1;
        }
    }
}

void end_naming_targets(Report *report, size_t count)
{
    Map broken = {0};
    vec_each (check, &report->checks)
        vec_each (finding, &(*check)->findings)
            if (finding_fails(finding))
                map_add(report->arena, &broken, finding->subject, NULL);
    vec_each (check, &report->checks) {
        size_t kept = 0;
        vec_each (finding, &(*check)->findings) {
            bool is_everywhere = finding->target_count == count;
            finding->view = is_everywhere ? NULL : finding->view;
            /* What breaks some targets need not be called harmless on the rest. */
            if (is_everywhere || !finding->target_count || finding->severity == SEVERITY_FAILURE ||
                !map_has(&broken, finding->subject))
                (*check)->findings.items[kept++] = *finding;
        }
        (*check)->findings.count = kept;
    }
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

void add_row(Report *report, LibraryResult row, const Report *own)
{
    vec_push(report->arena, &report->libraries, row);
    vec_each (original, &own->checks) {
        Check *check = report_rule(report, NULL, NULL, NULL);
        *check = **original;
        check->library = row.name;
        memset(&check->findings, 0, sizeof check->findings);
        vec_each (finding, &(*original)->findings)
            report_add(report, check, finding);
    }
    vec_each (coverage, &own->coverage)
        add_coverage(report, coverage);
    /* A check's verdict follows from its findings. */
    if (row.verdict > report->verdict && row.verdict >= VERDICT_ERROR)
        report->verdict = row.verdict;
}

void add_library_report(Report *report, const Component *library, const Report *own,
                        const char *failure)
{
    const Binary *older = library->binaries[0];
    const Binary *newer = library->binaries[1];
    const char *paths[] = {older ? older->place : NULL, newer ? newer->place : NULL};
    for (size_t i = 0; i < 2; i++)
        if (library->projects[i])
            paths[i] = path_for_display(report->arena, library->projects[i]->root);
    add_row(report,
            (LibraryResult){library->name, paths[0], paths[1],
                            failure ? VERDICT_ERROR : own->verdict,
                            .remark = failure ? failure : own->remark},
            own);
}

void report_unread_view(Report *report, const char *name, const char *cause)
{
    report_remark(report, CHECK_SKIP, NULL, "not checked %s: %s", name, cause);
}
