/* Gives every named node a name that is unique in its snapshot and survives unrelated changes. */
#ifndef ABICHECK_READ_SNAPSHOT_NAMES_H
#define ABICHECK_READ_SNAPSHOT_NAMES_H

#include "abicheck/base/text.h"
#include "abicheck/model/abi.h"

typedef struct SnapshotNames {
    const char **of_type; /* by ID; NULL for a node that is not stored, or not by name */
    Map records;          /* "struct box" to the ID of the node that is stored under it */
} SnapshotNames;

/* The word that starts a symbol's line. */
const char *symbol_keyword(SymbolKind kind);

SnapshotNames name_types(Arena *arena, const Abi *abi);

/* Bytes outside letters, digits, `_`, `$` and `extra` become %XX. */
const char *escaped_word(Arena *arena, const char *word, const char *extra);
char *unescaped_word(Arena *arena, const char *word, size_t length);

/* Facts for which version 1 has no attribute. They end a name, where any reader of that version
 * drops them as it drops a place. No place can be spelled like them. */
#define SUFFIX_BY_ADDRESS "~{by-address}"
#define SUFFIX_BYTE_SWAPPED "~{byte-swapped}"

#endif
