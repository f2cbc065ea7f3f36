#include "../command.h"
#include "library_check.h"

#include "abicheck/read/snapshot/snapshot.h"
#include "abicheck/report/changes.h"

static bool guard_old_snapshot(Run *run, const Abi *abi)
{
    const char *path = run->options.output;
    const SourceFile *file = path && !run->options.force && path_is_file(path)
                                 ? source_file_read(run->arena, path, &(Error){0})
                                 : NULL;
    const Abi *older = NULL;
    if (file && looks_like_snapshot(file) && !read_replaced_snapshot(run, file, &older))
        return false;
    /* One for another target says nothing of this one's types. */
    if (older && older->types->target == abi->types->target)
        report_losses(run->report, older, abi);
    return true;
}

bool run_snapshot(Run *run)
{
    SideRequest side = {.library = argument_at(run, 0),
                        .headers = run->options.headers,
                        .search = SEARCH_PROJECT_THEN_PREFIX,
                        .depth = DEPTH_ABI,
                        .misfit = MISFIT_DROPS_NAMES};
    Side loaded;
    if (run->workspace.settings.targets.count > 1)
        return FAIL(run->error, "a snapshot is of one target; give --target once");
    if (!open_project(run) || !read_side(&run->workspace, &side, &loaded))
        return false;
    if (!loaded.abi)
        return FAIL(
            run->error,
            "nothing to record: give a library, --header, or a manifest with a public header");
    report_recorded(run->report, loaded.abi);
    if (!guard_old_snapshot(run, loaded.abi))
        return false;
    if (report_exit_code(run->report))
        return true;
    Text text = {.arena = run->arena};
    snapshot_write(&text, loaded.abi);
    deliver(run, &text, WRITE_SNAPSHOT);
    return true;
}
