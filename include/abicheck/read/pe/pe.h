/* A DLL's export and import tables. */
#pragma once

#include "abicheck/model/library.h"
#include "abicheck/os/image.h"

bool read_pe_library(Arena *arena, FileImage *image, Library *library, Error *error);
