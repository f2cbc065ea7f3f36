/* Running git. */
#pragma once

#include "abicheck/os/process.h"

/* `words` ends in NULL; `paths` follow them, and may be NULL. */
ProcessResult run_git(Arena *arena, const char *folder, const char *const *words,
                      const Strings *paths);
Dialog *start_git(Arena *arena, const char *folder, const char *const *words);
const char *first_line(Arena *arena, const ProcessResult *result);
/* An addition to an error message; empty unless the clone is shallow. */
const char *advice_if_shallow(Arena *arena, const char *folder);
