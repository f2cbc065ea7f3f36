/* How an ELF library's code reaches its own variables, by its relocations. */
#pragma once

#include "abicheck/model/library.h"

/* NULL on failure. */
const OwnReferences *read_own_references(Arena *arena, const Library *library, Error *error);
