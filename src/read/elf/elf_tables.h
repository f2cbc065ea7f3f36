/* Finds an ELF file's dynamic tables: by section headers, or without them by its segments. */
#pragma once

#include "abicheck/read/elf/elf.h"

/* How much is read of a table whose size the file does not state. */
enum { LARGEST_TABLE = 64 << 20 };

/* The low bit of an Arm function's address selects Thumb code. */
enum { THUMB_BIT = 1 };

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

/* At most `size` bytes of what the file has for this address. */
Bytes bytes_at_address(const ElfTables *tables, uint64_t address, uint64_t size);

/* The first of its type. False if there is none. */
bool find_segment(const ElfTables *tables, uint32_t type, GElf_Phdr *segment);

/* Opens the library's file again for `read`. Fails if that has changed. */
bool read_tables_again(const Library *library, void (*read)(void *context, const ElfTables *tables),
                       void *context, Error *error);

/* The path in PT_INTERP, or NULL. */
const char *interpreter_of(const ElfTables *tables);

typedef enum RelocationKind {
    RELOCATION_COPY,
    RELOCATION_RELATIVE,   /* its addend is an address in the file itself */
    RELOCATION_STATIC_TLS, /* an offset from the thread pointer */
    RELOCATION_OTHER
} RelocationKind;

typedef struct Relocation {
    RelocationKind kind;
    uint64_t address, addend;
    uint32_t symbol; /* 0 if it has none */
    bool has_addend; /* else that stands at the address */
} Relocation;

typedef void RelocationVisitor(void *context, const Relocation *relocation);

/* elf_relocations.c: the dynamic ones, plain or packed, but for those of calls. */
void each_relocation(const ElfTables *tables, RelocationVisitor *visit, void *context);
uint64_t addend_of(const ElfTables *tables, const Relocation *relocation);

/* elf_program.c: the addresses of a program's copies of library variables. */
NumberMap find_copies(Arena *arena, const ElfTables *tables);
bool is_start_up_name(const char *name);
