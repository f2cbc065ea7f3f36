/* What the relocations of an ELF library put into its vtables. This needs no debug info. */
#pragma once

#include "abicheck/model/library.h"

/* A list for each export, which is empty unless that is a vtable: the symbol in each word, or ""
 * for a number or a function that is not exported. NULL on failure. */
const Strings *read_vtables(Arena *arena, const Library *library, Error *error);
