/* Gives every named node a name that is unique in its snapshot and survives unrelated changes. */
#pragma once

#include "abicheck/model/abi.h"

typedef struct SnapshotNames {
    const char **of_type; /* by ID; NULL for a node that is not stored, or not by name */
    Map records;          /* "struct box" to the ID of the node that is stored under it */
} SnapshotNames;

SnapshotNames name_types(Arena *arena, const Abi *abi);

/* Bytes outside letters, digits, `_`, `$` and `extra` become %XX. */
const char *escaped_word(Arena *arena, const char *word, const char *extra);
char *unescaped_word(Arena *arena, const char *word, size_t length);

/* As `escaped_word`, but C++'s `::`, `~` and template arguments stay readable. */
const char *escaped_name(Arena *arena, const char *name, const char *extra);

/* As strcspn, but what is between `<` and `>` stops nothing. */
size_t span_outside_angles(const char *text, const char *stops);
