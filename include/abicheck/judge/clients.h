/* What some programs take from the libraries that are being compared: by themselves, or through
 * the other libraries that they load. */
#pragma once

#include "abicheck/platform/loader_search.h"

typedef struct Clients {
    Map imports;    /* a name to its ClientImports */
    Map needed;     /* the names of the libraries that they ask for */
    Strings unread; /* other libraries that they need, and whose imports are unknown */
} Clients;

/* `objects` are a program and what it loads. `compared` has the SONAME and the file name of each
 * library that is being compared. Those are replaced together, so none is another's client. */
void add_program(Arena *arena, Clients *clients, const Dependencies *objects, const Map *compared);

typedef enum Reliance { NOT_IMPORTED, WEAKLY_IMPORTED, IMPORTED } Reliance;

Reliance reliance_on(const Clients *clients, const Symbol *symbol);
