/* An ELF file's dynamic tables, and the access that debug info needs too. */
#ifndef ABICHECK_READ_ELF_ELF_H
#define ABICHECK_READ_ELF_ELF_H

#include "abicheck/base/bytes.h"
#include "abicheck/model/library.h"

#include <gelf.h>

bool read_elf_library(Arena *arena, Library *library, Error *error);

/* Checks that the header tables, and all they describe, lie inside the file. End with `elf_end`. */
Elf *elf_open_checked(const MappedFile *file, bool needs_segments, Error *error);

#endif
