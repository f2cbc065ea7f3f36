/* The command line, with the syntax of Python's argparse: `--flag=value`, unique prefixes, and
 * options on either side of the arguments. */
#ifndef ABICHECK_CLI_OPTIONS_H
#define ABICHECK_CLI_OPTIONS_H

#include "abicheck/base/map.h"
#include "abicheck/base/text.h"
#include "abicheck/read/manifest/manifest.h"

/* An empty value counts as absent. */
typedef struct Options {
    Strings arguments;
    const char *manifest, *source_root, *output, *against, *target, *fail_on, *jobs, *format,
        *color;
    const char *baseline, *needed_baseline, *excluded, *wrapper_only, *public_header, *private_lib,
        *lib_dir, *unused;
    Strings headers, old_headers, new_headers, include_dirs, defines, debug_dirs, plugins, exempt,
        reports;
    bool help, quiet, verbose, require_provider, require_debug_info, require_plugins, fix, dry_run,
        update, force;
    Map artifact_paths; /* by the flags that the manifest gives its artifacts */
} Options;

/* The flags of a command, as words with a space before and after each. A prefix is matched
 * against `first` before `later`, so that a new flag never takes a prefix from an old one. */
typedef struct FlagSet {
    const char *first, *later;
    bool has_artifact_flags;
} FlagSet;

/* Reads as much as it can, and keeps the first error. `manifest` may be NULL. */
bool parse_options(Arena *arena, const Strings *words, FlagSet flags, const Manifest *manifest,
                   Options *options, Error *error);

/* A line for each flag. */
void describe_flags(Text *text, FlagSet set, const Manifest *manifest);

#endif
