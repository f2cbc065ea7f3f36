/* An ELF file's dynamic tables, and the access that debug info needs too. */
#pragma once

#include "abicheck/model/library.h"
#include "abicheck/os/image.h"

#include <gelf.h>

bool read_elf_library(Arena *arena, FileImage *image, Library *library, Error *error);

/* Checks that the header tables, and all they describe, lie inside the file. Those tables and the
 * sections' names are loaded, and nothing else. End with `elf_end`. */
Elf *elf_open_checked(FileImage *image, bool needs_segments, Error *error);
