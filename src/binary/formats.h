/* The readers behind `library_open`, and the ELF access that debug info needs too. */
#ifndef ABICHECK_BINARY_FORMATS_H
#define ABICHECK_BINARY_FORMATS_H

#include "abicheck/model/library.h"

#include <gelf.h>

bool read_elf_library(Arena *arena, Library *library, Error *error);
bool read_pe_library(Arena *arena, Library *library, Error *error);

/* Checks that the header tables, and all they describe, lie inside the file. End with `elf_end`. */
Elf *elf_open_checked(const MappedFile *file, bool needs_segments, Error *error);

static inline uint64_t read_integer(const unsigned char *bytes, size_t size, bool big_endian)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[big_endian ? i : size - 1 - i];
    return value;
}

#endif
