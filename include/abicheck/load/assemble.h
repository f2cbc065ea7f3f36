/* Puts an ABI together from a library, its debug info and its headers. */
#ifndef ABICHECK_LOAD_ASSEMBLE_H
#define ABICHECK_LOAD_ASSEMBLE_H

#include "abicheck/load/offers.h"
#include "abicheck/model/abi.h"

/* There is a library, or headers, or both. */
typedef struct AbiParts {
    const Library *library;
    const bool *is_public; /* for each export */
    const Compiled *compiled;
    const Unit *headers;
    Map promised; /* symbol to Declaration */
    Offers offers;
    Map once_declared;   /* symbols that an older release declared */
    const Map *revealed; /* records to keep although the headers leave them opaque; may be NULL */
} AbiParts;

/* Sorted, and each once. `headers` may be NULL. */
Strings missing_include_names(Arena *arena, const Unit *headers);

Abi *assemble_abi(Arena *arena, const AbiParts *parts);

#endif
