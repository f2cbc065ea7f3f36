/* What the file system says of a name. Results belong to the arena, or are the argument itself. */
#pragma once

#include "abicheck/base/error.h"
#include "abicheck/base/path.h"

/* A path as it was typed, in the form of base/path.h. */
const char *path_from_user(Arena *arena, const char *path);

/* Absolute, with `.` and `..` removed, and no link followed. Where letter case does not tell files
 * apart, each name is spelt as its folder lists it. */
const char *path_absolute(Arena *arena, const char *path);

/* Absolute, with symbolic links followed as far as the path exists. */
const char *path_resolved(Arena *arena, const char *path);

/* `path` lies below `root`, and its links are followed as if that were `/`, so the result lies
 * there too. Both are absolute. NULL if the links form a loop. */
const char *path_resolved_below(Arena *arena, const char *root, const char *path);

/* Relative to the working folder when it lies there, for messages. */
const char *path_for_display(Arena *arena, const char *path);

typedef enum PathStatus {
    PATH_ABSENT,     /* nothing has that name; a link that leads nowhere too */
    PATH_UNREADABLE, /* it cannot be told: a folder on the way is closed, or links form a loop */
    PATH_FILE,
    PATH_FOLDER,
    PATH_SPECIAL, /* a device, pipe or socket */
} PathStatus;

/* Follows symbolic links. Sets `error` for PATH_UNREADABLE, and only then. */
PathStatus path_status(const char *path, Error *error);

/* Each is false for a path that is unreadable. */
bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_is_file(const char *path);
bool path_is_link(const char *path);
/* Whether its last name is a link, or on Windows is spelled otherwise on the disk. */
bool path_is_alias(const char *path);

/* Whether both exist and are one file, by whatever names and links. */
bool path_is_same_file(const char *first, const char *second);

/* The same text for each hard link to one file. Of a file with one name, that is `path`. */
const char *path_identity(Arena *arena, const char *path);

/* The names in a folder, sorted. On failure there are none. */
bool list_folder(Arena *arena, const char *folder, Strings *names, Error *error);
