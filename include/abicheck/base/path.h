/* File names. Results belong to the arena, or are the argument itself. */
#ifndef ABICHECK_BASE_PATH_H
#define ABICHECK_BASE_PATH_H

#include "abicheck/base/vec.h"

/* An absolute `name` stands alone. */
const char *path_join(Arena *arena, const char *folder, const char *name);
const char *path_parent(Arena *arena, const char *path);
const char *path_name(const char *path);
/* `extensions` are words as for `has_word`, each with its dot. */
bool path_has_extension(const char *path, const char *extensions);

/* Absolute, with `.` and `..` removed, without looking at the disk. */
const char *path_absolute(Arena *arena, const char *path);

/* Absolute, with symbolic links followed as far as the path exists. */
const char *path_resolved(Arena *arena, const char *path);

/* What follows `folder/` in `path`, or NULL when `path` is elsewhere. Both are absolute. */
const char *path_below(const char *folder, const char *path);

/* Relative to the working folder when it lies there, for messages. */
const char *path_for_display(Arena *arena, const char *path);

bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_is_file(const char *path);
bool path_is_link(const char *path);

/* The names in a folder, sorted. False, with errno set, if it cannot be read. */
bool list_folder(Arena *arena, const char *folder, Strings *names);

#endif
