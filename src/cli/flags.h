/* The command line, with the syntax of Python's argparse: `--flag=value`, unique prefixes, and
 * options on either side of the arguments. */
#ifndef ABICHECK_CLI_FLAGS_H
#define ABICHECK_CLI_FLAGS_H

#include "abicheck/base/text.h"
#include "abicheck/read/manifest/manifest.h"
#include "abicheck/run/options.h"

typedef enum FlagId {
    FLAG_SOURCE_ROOT,
    FLAG_REQUIRE_PROVIDER,
    FLAG_FIX,
    FLAG_DRY_RUN,
    FLAG_BASELINE,
    FLAG_NEEDED_BASELINE,
    FLAG_SNAPSHOT,
    FLAG_EXCLUDED,
    FLAG_WRAPPER_ONLY,
    FLAG_PUBLIC_HEADER,
    FLAG_PRIVATE_LIB,
    FLAG_LIB_DIR,
    FLAG_LIB_DIRS,
    FLAG_PLUGIN,
    FLAG_REQUIRE_PLUGINS,
    FLAG_ABI_CHECK,
    FLAG_EXEMPT,
    FLAG_HEADER,
    FLAG_OLD_HEADER,
    FLAG_NEW_HEADER,
    FLAG_OLD_PACKAGE,
    FLAG_NEW_PACKAGE,
    FLAG_AGAINST,
    FLAG_USED_BY,
    FLAG_OUTPUT,
    FLAG_UPDATE,
    FLAG_FORCE,
    FLAG_FAIL_ON,
    FLAG_DECLARED_ONLY,
    FLAG_ALLOW_NEW_SONAME,
    FLAG_REQUIRE_DEBUG_INFO,
    FLAG_DEBUG_DIR,
    FLAG_INCLUDE_DIR,
    FLAG_OLD_INCLUDE_DIR,
    FLAG_NEW_INCLUDE_DIR,
    FLAG_EXCLUDE_HEADER,
    FLAG_SYSROOT,
    FLAG_DEFINE,
    FLAG_TARGET,
    FLAG_JOBS,
    FLAG_MANIFEST,
    FLAG_FORMAT,
    FLAG_REPORT,
    FLAG_COLOR,
    FLAG_QUIET,
    FLAG_VERBOSE,
    FLAG_HELP,
    FLAG_COUNT
} FlagId;

typedef uint64_t FlagBits;
#define ONLY(name) ((FlagBits)1 << FLAG_##name)

/* When a command got a flag. A prefix goes to the oldest flags that it fits, so a new flag never
 * takes a prefix from an old one. */
typedef enum Generation {
    FROM_SCRIPTS, /* those that abicheck replaces had it, or it came with its command */
    FROM_0_1,
    FROM_0_2,
    GENERATION_COUNT
} Generation;

typedef struct FlagSet {
    FlagBits by_generation[GENERATION_COUNT];
    bool has_artifact_flags;
} FlagSet;

/* Reads as much as it can, and keeps the first error. `manifest` may be NULL. */
bool parse_options(Arena *arena, const Strings *words, FlagSet flags, const Manifest *manifest,
                   Options *options, Error *error);

/* A line for each flag. */
void describe_flags(Text *text, FlagSet set, const Manifest *manifest);

#endif
