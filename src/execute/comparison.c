#include "comparison.h"

#include "abicheck/execute/diff.h"
#include "abicheck/report/components.h"

/* Of the view as C, only what the other has not shown joins the report. */
static Sections report_both_views(Report *report, const Judgment *judgment, const Policy *policy)
{
    Sections sections = report_judgment(report, judgment);
    const Abi *older = judgment->abis->older->c_view;
    const Abi *newer = judgment->abis->newer->c_view;
    if (!older || !newer)
        return sections;
    Policy *partial = arena_clone(report->arena, policy, sizeof *policy);
    partial->is_partial_view = true;
    Judgment as_c = judge_releases(report->arena, older, newer, partial);
    Report own = {.arena = report->arena};
    report_judgment(&own, &as_c);
    add_view_report(report, &(Component){"as C", .is_implied = true}, &own);
    return sections;
}

static Sections report_all_slices(Report *report, const Judgment *judgment, const Policy *policy)
{
    Sections sections = report_both_views(report, judgment, policy);
    const Abi *older = judgment->abis->older;
    size_t count = 1;
    vec_each (slice, &older->other_slices) {
        const Target *target = (*slice)->types->target;
        const Abi *newer = abi_slice(judgment->abis->newer, target);
        if (!newer || newer == judgment->abis->newer)
            continue;
        if (count++ == 1)
            begin_naming_targets(report, older->types->target);
        Judgment own_judgment = judge_releases(report->arena, *slice, newer, policy);
        Report own = {.arena = report->arena, .is_strict = report->is_strict};
        report_both_views(&own, &own_judgment, policy);
        add_view_report(
            report,
            &(Component){arena_concat(report->arena, "on ", target->name), .target = target}, &own);
    }
    if (count > 1)
        end_naming_targets(report, count);
    return sections;
}

void judge_sides(Workspace *workspace, Compared *compared)
{
    compared->judgment = judge_releases(workspace->arena, compared->sides[0].abi,
                                        compared->sides[1].abi, &compared->policy);
    compared->sections =
        report_all_slices(workspace->report, &compared->judgment, &compared->policy);
}

bool compare_component(Workspace *workspace, const Component *component, Compared *compared)
{
    Side *sides = compared->sides;
    if (!read_sides(workspace, component->sides, sides) ||
        !narrow_to_library_clients(workspace, compared->clients, sides[0].abi, &compared->policy))
        return false;
    compared->policy.manifest = sides[1].manifest;
    judge_sides(workspace, compared);
    return true;
}

void conclude_comparison(Report *report, const Compared *compared)
{
    report->verdict = conclude_abi(report, &compared->sections);
    /* A part of the ABI says nothing of what all clients need. */
    if (!compared->policy.clients)
        advise_on_soname(report, &compared->sections, compared->sides[0].abi,
                         compared->sides[1].abi);
}

typedef struct Views {
    Compared blank, main;
} Views;

static bool compare_view(Workspace *workspace, const Component *component, void *context)
{
    Views *views = context;
    Compared further = views->blank;
    return compare_component(workspace, component, component->name ? &further : &views->main);
}

bool diff_views(Workspace *workspace, const Plan *plan, Policy policy, const ClientRequest *clients)
{
    Views views = {{.policy = policy, .clients = clients}, {.policy = policy, .clients = clients}};
    if (!execute(workspace, plan, compare_view, &views))
        return false;
    report_unused_conventions(workspace->report, views.main.policy.manifest,
                              &views.main.judgment.conventions);
    conclude_comparison(workspace->report, &views.main);
    return true;
}

void check_against_snapshot(Report *report, const Abi *snapshot, const Abi *current,
                            const Policy *policy)
{
    report->has_snapshot = true;
    report_remark(report, CHECK_INFO, NULL, "comparing with the snapshot %s", snapshot->file->path);
    Judgment judgment = judge_releases(report->arena, snapshot, current, policy);
    Sections sections = report_all_slices(report, &judgment, policy);
    report_unused_conventions(report, policy->manifest, &judgment.conventions);
    if (conclude_abi(report, &sections) == VERDICT_COMPATIBLE)
        report_remark(report, CHECK_ADVICE, NULL,
                      "the snapshot is behind; `abicheck check LIB --update` records the changes");
}
