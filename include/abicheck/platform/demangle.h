/* C++ names as people read them. */
#pragma once

#include "abicheck/base/arena.h"

/* The name itself unless it is a mangled C++ name. */
const char *demangled(Arena *arena, const char *name);

/* The same with `@VERSION`, unless that is NULL. */
const char *demangled_with_version(Arena *arena, const char *name, const char *version);

/* The same, but for the result type that a template's instance has before its name. */
const char *demangled_without_result(Arena *arena, const char *name);

/* As `c++filt` prints it, with `std::ostream` and its like spelled out. */
const char *demangled_in_full(Arena *arena, const char *name);
