/* What toolchains do to the names in a symbol table. */
#pragma once

#include "abicheck/platform/target.h"

/* Whether the compiler or the linker made this name up for its own use. No client refers to one. */
bool is_toolchain_name(const char *name);

/* If a Windows compiler has decorated the symbol's name with its calling convention, moves that
 * spelling to `decorated` and leaves the C name. */
void undecorate(Arena *arena, const Target *target, Symbol *symbol);

/* The name that a client of this declaration imports, as Microsoft's compiler decorates it. NULL
 * if a parameter's size is unknown. */
const char *decorated_name(Arena *arena, const TypeGraph *graph, const char *name, TypeId function);

/* Whether a .def file gave some named exports their numbers. Left alone, a linker numbers them
 * without gaps in the order of their names, so that each new export shifts the others. */
bool has_fixed_ordinals(const Ordinals *ordinals);
