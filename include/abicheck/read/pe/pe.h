/* A DLL's export and import tables. */
#ifndef ABICHECK_READ_PE_PE_H
#define ABICHECK_READ_PE_PE_H

#include "abicheck/model/library.h"

bool read_pe_library(Arena *arena, Library *library, Error *error);

#endif
