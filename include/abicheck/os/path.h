/* What the file system says of a name. Results belong to the arena, or are the argument itself. */
#ifndef ABICHECK_OS_PATH_H
#define ABICHECK_OS_PATH_H

#include "abicheck/base/path.h"

/* Absolute, with `.` and `..` removed, without looking at the disk. */
const char *path_absolute(Arena *arena, const char *path);

/* Absolute, with symbolic links followed as far as the path exists. */
const char *path_resolved(Arena *arena, const char *path);

/* Relative to the working folder when it lies there, for messages. */
const char *path_for_display(Arena *arena, const char *path);

bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_is_file(const char *path);
bool path_is_link(const char *path);

/* The names in a folder, sorted. False, with errno set, if it cannot be read. */
bool list_folder(Arena *arena, const char *folder, Strings *names);

#endif
