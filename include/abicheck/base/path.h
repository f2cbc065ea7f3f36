/* File names: UTF-8 with forward slashes, on every system. A root is `/` or a drive's, as `C:/`.
 * Results belong to the arena, or are the argument itself. */
#pragma once

#include "abicheck/base/vec.h"

bool path_is_absolute(const char *path);
/* A root is its own parent. */
bool path_is_root(const char *path);

/* An absolute `name` stands alone. */
const char *path_join(Arena *arena, const char *folder, const char *name);
const char *path_parent(Arena *arena, const char *path);
const char *path_name(const char *path);
/* `extensions` are words as for `has_word`, each with its dot. */
bool path_has_extension(const char *path, const char *extensions);

/* What follows `folder/` in `path`, or NULL when `path` is elsewhere. Both are absolute. */
const char *path_below(const char *folder, const char *path);
/* Whether `path` is the folder itself, or lies below it. */
bool path_is_within(const char *folder, const char *path);
/* `box/types.h` of `../../box/types.h`. */
const char *path_after_dots(const char *path);
