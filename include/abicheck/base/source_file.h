/* A text file in memory. */
#pragma once

#include "abicheck/base/error.h"
#include "abicheck/base/text.h"

/* `text` ends in a NUL and holds no other. It is NULL for a file known only by
 * name, such as one that debug info mentions. */
typedef struct SourceFile {
    const char *path;
    const char *text;
    size_t size;
    const char *real_path;    /* absolute, with links followed; NULL if it came from no tree */
    const char *revision;     /* the git revision it was read from; NULL for the disk */
    bool had_byte_order_mark; /* which `text` leaves out */
    bool had_bare_returns;    /* as its only line ends; `text` has newlines instead */
    bool is_public;           /* one of the library's own headers */
} SourceFile;

/* Borrows `bytes`, which must be followed by a NUL. Fails on UTF-16, UTF-32 and binary data. */
SourceFile *source_file_from(Arena *arena, const char *path, const char *bytes, size_t size,
                             Error *error);
SourceFile *source_file_named(Arena *arena, const char *path);

/* `text`, whose lines end in a newline, with the line ends and byte order mark of the file that it
 * will replace. `older` may be NULL. */
Text saved_like(const SourceFile *older, const Text *text);
