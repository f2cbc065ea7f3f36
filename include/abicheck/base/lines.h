/* Walks a text line by line, for the line-based formats. */
#pragma once

#include "abicheck/base/source_file.h"

/* Start with `Lines lines = {.file = file}`. */
typedef struct Lines {
    const SourceFile *file;
    size_t next;
    uint32_t number; /* of the line last returned */
    uint32_t offset; /* of its first non-blank byte */
} Lines;

/* The next line that is neither blank nor a `#` comment, trimmed and copied; NULL at the end. */
char *next_content_line(Arena *arena, Lines *lines);
