/* The table of commands. */
#ifndef ABICHECK_CLI_COMMAND_H
#define ABICHECK_CLI_COMMAND_H

#include "abicheck/run/run.h"

typedef enum ManifestUse {
    MANIFEST_IGNORED,
    MANIFEST_IF_FOUND,
    MANIFEST_OR_DEFAULT,
} ManifestUse;

typedef struct Command {
    const char *name, *arguments, *question, *example;
    size_t least_arguments, most_arguments;
    CommandSet bit;
    ManifestUse manifest_use;
    const char *verdict_label;
    bool (*run)(Run *run); /* false: the check could not be done */
} Command;

/* The list ends with a NULL name. */
extern const Command commands[];

bool run_explain(Run *run);

#endif
