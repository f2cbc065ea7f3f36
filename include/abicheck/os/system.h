/* The running program and its surroundings. */
#pragma once

#include "abicheck/base/arena.h"

/* Call first, with the arguments of `main`, which it makes UTF-8. From then on a write to a closed
 * pipe, or past the limit on a file's size, fails instead of ending the program, and the end of a
 * child can be awaited. */
void system_start(int *count, char ***words);

/* When memory runs out, `report` is called with a little of it set free, and the program then ends
 * with exit code 2. */
void system_on_out_of_memory(void (*report)(void));

/* NULL if it is not set. */
const char *environment_variable(Arena *arena, const char *name);

/* In UTC, as YYYY-MM-DD. */
const char *date_today(Arena *arena);

/* Absolute, with symbolic links followed. */
const char *program_path(Arena *arena);
