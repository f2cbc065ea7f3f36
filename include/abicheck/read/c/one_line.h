/* Source text as it would be written on one line. */
#pragma once

#include "abicheck/base/arena.h"

/* `code` up to the first of `stops` outside brackets and literals, with one space for each run of
 * blanks and comments, and none at either end. */
const char *code_on_one_line(Arena *arena, const char *code, const char *stops);
