/* Which of a repository's tags are releases, and in what order. */
#pragma once

#include "abicheck/read/git/log.h"

/* Oldest first. `pattern` may be NULL: a release is then a tag that ends in a version, and is named
 * as most others are. Fails unless there are two. */
bool plan_history(Arena *arena, const char *top, const char *pattern, GitTags *releases,
                  Error *error);
