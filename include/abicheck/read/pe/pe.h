/* A DLL's export and import tables. */
#ifndef ABICHECK_READ_PE_PE_H
#define ABICHECK_READ_PE_PE_H

#include "abicheck/model/library.h"
#include "abicheck/os/image.h"

bool read_pe_library(Arena *arena, FileImage *image, Library *library, Error *error);

#endif
