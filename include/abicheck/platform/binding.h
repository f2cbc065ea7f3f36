/* Which of a library's symbols the dynamic linker gives to a reference.
 *
 *   a reference to    gets                 or else
 *   f@V1              f@V1 or f@@V1        an f without a version
 *   f                 an f without one     the f of the oldest version, and failing that f@@ANY
 *
 * Apart from that, the client does not start at all unless the library still has the node V1. */
#pragma once

#include "abicheck/model/library.h"

/* For a symbol of the reference's name. `version` is NULL if the reference has none. */
bool symbol_serves(const Symbol *symbol, const char *version);

/* Borrows its symbols. A zeroed table is empty. */
typedef struct SymbolTable {
    Map by_version, oldest, defaults;
} SymbolTable;

void symbol_table_add(Arena *arena, SymbolTable *table, const Symbol *symbol);

/* What a client that was linked to `older` gets now, or NULL. */
const Symbol *bound_symbol(Arena *arena, const SymbolTable *table, const Symbol *older);

/* What a client that is linked today gets, or NULL. */
const Symbol *default_symbol(const SymbolTable *table, const char *name);
