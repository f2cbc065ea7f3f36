/* The command line, with the syntax of Python's argparse: `--flag=value`, unique prefixes, and
 * options on either side of the arguments. */
#pragma once

#include "options.h"

#include "abicheck/read/manifest/manifest.h"

/* Reads as much as it can, and keeps the first error. `manifest` may be NULL. */
bool parse_options(Arena *arena, const Strings *words, CommandSet command, const Manifest *manifest,
                   Options *options, Error *error);
/* A line for each flag. */
void describe_flags(Text *text, CommandSet command, const Manifest *manifest);
