#include "command.h"

#include "abicheck/checks/split/sources.h"
#include "abicheck/read/snapshot/snapshot.h"

bool run_snapshot(Invocation *run)
{
    const char *path = argument_at(run, 0);
    Evidence side = {0};
    EvidenceSettings settings;
    Project *project = open_project(run);
    if (!project || !evidence_settings(run, project, &settings) ||
        (path && !(side.library = open_library(run, path))))
        return false;
    if (!(run->options.headers.count
              ? read_header_files(run->arena, &run->options.headers, &side.headers, run->error)
              : find_public_headers(project, path, &side.headers, &(Strings){0}, run->error)))
        return false;
    if (!side.library && !side.headers.count)
        return FAIL(
            run->error,
            "nothing to record: give a library, --header, or a manifest with a public header");
    if (!gather_evidence(run->arena, &side, 1, &settings, run->error))
        return false;
    if (abi_is_empty(side.abi))
        return FAIL(run->error, "%s: is empty or declares nothing, so there is nothing to record",
                    side.abi->file->path);
    if (side.unit)
        report_unit_remarks(run->report, side.unit, true);
    report_recorded(run->report, side.abi, run->options.require_debug_info);
    if (report_exit_code(run->report))
        return true;
    Text text = {.arena = run->arena};
    snapshot_write(&text, side.abi);
    return deliver(run, &text);
}
