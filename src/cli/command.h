/* One run of a command. */
#ifndef ABICHECK_CLI_COMMAND_H
#define ABICHECK_CLI_COMMAND_H

#include "options.h"

#include "abicheck/base/path.h"
#include "abicheck/diff/abi_diff.h"
#include "abicheck/load/evidence.h"
#include "abicheck/report/formats.h"

typedef struct Invocation {
    Arena *arena;
    Options options;
    const Manifest *manifest; /* never NULL; empty when none applies */
    Report *report;
    Error *error;
    Text output; /* the command's product, if it has one; the report then goes to standard error */
    bool has_output;
} Invocation;

typedef enum ManifestUse {
    MANIFEST_IGNORED,
    MANIFEST_IF_FOUND,
    MANIFEST_OR_DEFAULT,
} ManifestUse;

typedef struct Command {
    const char *name, *arguments, *question, *example;
    size_t least_arguments, most_arguments;
    FlagSet flags;
    ManifestUse manifest_use;
    const char *verdict_label;
    bool (*run)(Invocation *run); /* false: the check could not be done */
} Command;

/* The list ends with a NULL name. */
extern const Command commands[];

bool run_check_headers(Invocation *run);
bool run_check(Invocation *run);
bool run_check_wrapper(Invocation *run);
bool run_check_plugin(Invocation *run);
bool run_check_installed_headers(Invocation *run);
bool run_check_ids(Invocation *run);
bool run_dump_symbols(Invocation *run);
bool run_dump(Invocation *run);
bool run_compare_pair(Invocation *run);
bool run_snapshot(Invocation *run);
bool run_diff(Invocation *run);
bool run_init(Invocation *run);
bool run_explain(Invocation *run);

/* invocation.c */
const char *argument_at(const Invocation *run, size_t index); /* NULL past the end */
Project *open_project(Invocation *run);
Library *open_library(Invocation *run, const char *path); /* closed when the run ends */
bool evidence_settings(Invocation *run, const Project *project, EvidenceSettings *settings);
HeaderSettings header_settings(const Invocation *run, const Target *target);

/* To --output, else to standard output. */
bool deliver(Invocation *run, const Text *product);

/* Holds `current` to the project's committed snapshot, if it has one. */
bool check_against_snapshot(Invocation *run, Project *project, Evidence *current,
                            const DiffPolicy *policy);
DiffPolicy diff_policy(const Invocation *run);

#endif
