#include "../command.h"

#include "abicheck/read/suppressions/translation.h"
#include "abicheck/report/catalog.h"

bool run_import_suppressions(Run *run)
{
    const SourceFile *file = tree_read(run->workspace.disk, argument_at(run, 0), run->error);
    Suppressions rules = {0};
    if (!file || !suppressions_parse(run->arena, file, &rules, run->error))
        return false;
    if (!rules.count)
        return FAIL(run->error, "%s: has no section, so there is nothing to import", file->path);
    Translation translation = translate_suppressions(run->arena, &rules);
    Check *check = report_remark(run->report, translation.left.count ? CHECK_NOTE : CHECK_RULE,
                                 RULE(SUPPRESSION_LEFT), "%zu of %zu rules are carried over",
                                 rules.count - translation.left.count, rules.count);
    check->is_shown_whole = check->keeps_order = true;
    vec_each (left, &translation.left)
        check_add(run->report, check, SEVERITY_WARNING, left->rule->section, left->rule->where,
                  "%s is left out: %s", suppression_text(run->arena, left->rule), left->cause);
    Text text = {.arena = run->arena};
    write_translation(&text, &translation);
    deliver(run, &text, WRITE_PRODUCT);
    return true;
}
