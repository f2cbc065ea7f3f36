#include "abicheck/report/coverage.h"

#include "abicheck/platform/demangle.h"
#include "abicheck/report/catalog.h"

/* Where the run has held the headers to the build, each contradiction is a finding already. */
static Tally without_reported(const Report *report, const Tally *tally)
{
    Tally rest = *tally;
    vec_each (check, &report->checks)
        if ((*check)->rule == RULE(COMPILED_TYPES))
            rest.by_gap[GAP_CONTRADICTED].count = 0;
    return rest;
}

Check *report_coverage(Report *report, const Tally *whole, const char *what, const SourceFile *file)
{
    bool is_required = report->is_strict;
    Tally rest = without_reported(report, whole);
    const Tally *tally = &rest;
    size_t checked = tally->total - tally_unchecked(tally);
    vec_push(report->arena, &report->coverage, (Coverage){what, checked, tally->total});
    Check *check = report_rule(
        report, RULE(TYPES_UNDETERMINED),
        arena_printf(report->arena, "types checked for %zu of %zu %s", checked, tally->total, what),
        NULL);
    check->kind = checked < tally->total && !is_required ? CHECK_SKIP : CHECK_RULE;
    check->failure_text =
        arena_printf(report->arena, "%s, and --require-debug-info asks for all", check->text);
    if (!tally->total)
        check->text = NULL;
    for (Gap gap = 0; gap < GAP_COUNT; gap++) {
        Strings names = tally->by_gap[gap];
        if (!names.count)
            continue;
        strings_sort(&names);
        bool names_file =
            tally->missing_file &&
            (gap == GAP_STRIPPED || gap == GAP_ALTERNATE_MISSING || gap == GAP_SPLIT_MISSING);
        Finding finding = {
            .severity = is_required ? SEVERITY_FAILURE : SEVERITY_NOTE,
            .subject = names.items[0],
            .where.file = file,
            .message = arena_printf(report->arena, "%zu undetermined: %s%s%s", names.count,
                                    gap ? gap_explanation(gap) : "a type is unknown on one side",
                                    names_file ? "; not found: " : "",
                                    names_file ? tally->missing_file : ""),
            .shape = SHAPE_SUMMARY};
        vec_each (name, &names)
            vec_push(report->arena, &finding.details,
                     (Detail){.subject = *name, .text = demangled(report->arena, *name)});
        report_add(report, check, &finding);
    }
    return check;
}
