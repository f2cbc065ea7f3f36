/* The table of commands. */
#pragma once

#include "run.h"

typedef enum ManifestUse {
    MANIFEST_IGNORED,
    MANIFEST_IF_FOUND,
    MANIFEST_OR_DEFAULT,
} ManifestUse;

typedef struct Command {
    const char *name, *arguments, *question, *example;
    const char *heading; /* in the help, of the group that it opens; else NULL */
    size_t least_arguments, most_arguments;
    CommandSet bit;
    ManifestUse manifest_use;
    const char *verdict_label;
    bool (*run)(Run *run); /* false: the check could not be done */
} Command;

/* The list ends with a NULL name. */
extern const Command commands[];

/* One file in commands/ for each. */
bool run_check_headers(Run *run);
bool run_check(Run *run);
bool run_check_wrapper(Run *run);
bool run_check_plugin(Run *run);
bool run_check_installed_headers(Run *run);
bool run_check_ids(Run *run);
bool run_check_app(Run *run);
bool run_snapshot(Run *run);
bool run_diff(Run *run);
bool run_history(Run *run);
bool run_init(Run *run);
bool run_import_suppressions(Run *run);
bool run_dump_symbols(Run *run);
bool run_dump(Run *run);
bool run_compare_pair(Run *run);
bool run_explain(Run *run);
