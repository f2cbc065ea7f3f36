/* Finds an ELF file's dynamic tables: by section headers, or without them by its segments. */
#pragma once

#include "abicheck/read/elf/elf.h"

/* How much is read of a table whose size the file does not state. */
enum { LARGEST_TABLE = 64 << 20 };

/* A table that the file lacks is NULL. The strings belong to `arena`, the rest to `elf`. */
typedef struct ElfTables {
    Arena *arena;
    Elf *elf;
    FileImage *image;
    Elf_Data *dynamic, *symbols, *versions, *version_definitions, *version_needs;
    Bytes symbol_strings, dynamic_strings;
    size_t symbol_count;
} ElfTables;

/* A static program has none of them. */
bool find_elf_tables(Arena *arena, Elf *elf, FileImage *image, ElfTables *tables, Error *error);

/* The value of the dynamic entry with this tag, or 0. */
uint64_t dynamic_value(const ElfTables *tables, int64_t tag);

/* At most `size` bytes at the address that a dynamic entry gives; fewer if the segment ends. */
Elf_Data *dynamic_table(const ElfTables *tables, int64_t tag, uint64_t size, Elf_Type type);

/* The path in PT_INTERP, or NULL. */
const char *interpreter_of(const ElfTables *tables);

/* elf_program.c: the addresses of a program's copies of library variables. */
NumberMap find_copies(Arena *arena, const ElfTables *tables, uint16_t machine);
bool is_start_up_name(const char *name);
