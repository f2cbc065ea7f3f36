#include "../command.h"
#include "library_check.h"

#include "abicheck/report/catalog.h"

bool run_check(Run *run)
{
    LibraryCheck check;
    if (!begin_library_check(&check, run, argument_at(run, 0), LIBRARY_PLAIN))
        return false;
    const Manifest *manifest = run->manifest;
    bool has_policy = manifest->imports.forbidden.count ||
                      manifest->imports.forbidden_needed.count ||
                      manifest->imports.newest_versions.count ||
                      (manifest->exports.allowed.count && manifest->exports.level == LEVEL_FAIL);
    bool has_policy_only = has_policy && !manifest->headers.installed.count && !check.places.count;
    if (!check.rules.baseline && !declares_symbols(&check.rules) && !check.stored &&
        !(check.snapshot && run->options.update) && !has_policy_only)
        return FAIL(run->error,
                    "%s: nothing to compare it with: found no baseline and no header. Looked for "
                    "%s%s%s; give --baseline or --header",
                    argument_at(run, 0),
                    check.project->root ? ""
                                        : arena_printf(run->arena, "a source tree in %s and above",
                                                       path_absolute(run->arena, ".")),
                    !check.project->root && check.places.count ? ", and for " : "",
                    strings_join(run->arena, &check.places, ", "));
    if (!check.rules.baseline && !check.project->root &&
        project_input(check.project, ROLE_BASELINE))
        report_remark(run->report, CHECK_SKIP, RULE(BASELINE_EXPORTS),
                      "no baseline outside a source tree; give --baseline to compare with one");
    check_plain_library(&check.rules);
    finish_library_check(&check);
    return true;
}
