/* What the command line asks for. An empty value counts as absent. */
#ifndef ABICHECK_RUN_OPTIONS_H
#define ABICHECK_RUN_OPTIONS_H

#include "abicheck/base/map.h"

typedef struct Options {
    Strings arguments;
    const char *manifest, *source_root, *output, *against, *target, *fail_on, *jobs, *format,
        *color;
    const char *baseline, *needed_baseline, *snapshot, *excluded, *wrapper_only, *public_header,
        *private_lib, *lib_dir, *unused;
    Strings headers, old_headers, new_headers, include_dirs, old_include_dirs, new_include_dirs,
        defines, debug_dirs, plugins, exempt, reports;
    Strings lib_dirs, excluded_headers;
    const char *sysroot;
    Strings old_packages, new_packages, used_by;
    bool help, quiet, verbose, require_provider, require_debug_info, require_plugins, fix, dry_run,
        update, force, declared_only, allow_new_soname;
    Map artifact_paths; /* by the flags that the manifest gives its artifacts */

    /* Worked out from the above. */
    Strings named_inputs; /* every file that an argument or a flag gives to be read */
    bool fails_on_source, fails_on_assumed;
} Options;

#endif
