/* Finds an ELF file's dynamic tables: by section headers, or without them by its segments. */
#ifndef ABICHECK_READ_ELF_ELF_TABLES_H
#define ABICHECK_READ_ELF_ELF_TABLES_H

#include "abicheck/read/elf/elf.h"

/* A table that the file lacks is NULL. */
typedef struct ElfTables {
    Elf_Data *dynamic, *symbols, *symbol_strings, *dynamic_strings, *versions, *version_definitions;
    size_t symbol_count;
} ElfTables;

bool find_elf_tables(Elf *elf, const MappedFile *file, ElfTables *tables, Error *error);

#endif
