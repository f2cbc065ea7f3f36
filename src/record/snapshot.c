#include "abicheck/record/commands.h"

#include "abicheck/diff/abi_diff.h"
#include "abicheck/read/snapshot/snapshot.h"

bool run_snapshot(Run *run)
{
    Side side = {.library = argument_at(run, 0),
                 .headers = run->options.headers,
                 .search = SEARCH_PROJECT_THEN_PREFIX,
                 .depth = DEPTH_ABI,
                 .misfit = MISFIT_DROPS_NAMES};
    Loaded loaded;
    if (!open_project(run) || !load(&run->loader, &side, &loaded, run->error))
        return false;
    if (!loaded.abi)
        return FAIL(
            run->error,
            "nothing to record: give a library, --header, or a manifest with a public header");
    report_recorded(run->report, loaded.abi, run->options.require_debug_info);
    if (report_exit_code(run->report))
        return true;
    Text text = {.arena = run->arena};
    snapshot_write(&text, loaded.abi);
    deliver(run, &text);
    return true;
}
