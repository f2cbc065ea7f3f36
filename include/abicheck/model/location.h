/* Where something was written. */
#pragma once

#include "abicheck/base/source_file.h"

/* `file` is NULL when unknown and `line` 0 when the whole file is meant. `offset` counts only when
 * the file's text is at hand. */
typedef struct Location {
    const SourceFile *file;
    uint32_t line;
    uint32_t offset;
} Location;

/* Bytes [begin, end) of a file's text. Empty when the text came from a macro. */
typedef struct Span {
    uint32_t begin, end;
} Span;

/* In bytes, from 1; 0 when unknown. */
uint32_t location_column(Location where);

/* "path:line", or as much of that as is known. */
const char *location_text(Arena *arena, Location where);
