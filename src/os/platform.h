/* What the portable files of this folder need from each system's own, besides the public headers.
 */
#ifndef ABICHECK_OS_PLATFORM_H
#define ABICHECK_OS_PLATFORM_H

#include "abicheck/base/arena.h"

/* "." if it cannot be told. */
const char *working_folder(Arena *arena);

/* Absolute, with every link followed. NULL unless the whole path exists. */
const char *real_path(Arena *arena, const char *path);

/* A failure shows when a file is written there. */
void make_folder(const char *path);

#endif
