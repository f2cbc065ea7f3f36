/* Other tools' files choose names by regular expression, and ours by shell pattern. */
#pragma once

#include "abicheck/base/vec.h"

/* The patterns that together match just the names in which `regex` finds a match. None if patterns
 * cannot say that, or the syntax is not common to POSIX's extended expressions and Perl's. */
Strings patterns_of_regex(Arena *arena, const char *regex);

/* A pattern that matches only this name. */
const char *literal_pattern(Arena *arena, const char *name);
