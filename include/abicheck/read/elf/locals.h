/* What an ELF library defines and does not export. */
#pragma once

#include "abicheck/model/library.h"

/* Those that start with `prefix`. NULL if the library has no table of them. */
const Strings *read_local_names(Arena *arena, const Library *library, const char *prefix);
