/* What a Mach-O file and its text stub share. */
#pragma once

#include "abicheck/platform/target.h"

typedef VEC(Library *) NewSlices;

/* The slice for that target, which starts as a copy of `blank`. */
Library *slice_for(Arena *arena, NewSlices *slices, const Library *blank, const Target *target);
/* There is at least one. */
void link_slices(Arena *arena, NewSlices *slices, Library *first);
/* `symbol.name` is as the linker has it, and is copied. */
void add_macho_export(Arena *arena, Library *library, Symbol symbol);
const char *without_underscore(const char *name);
