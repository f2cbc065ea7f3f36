/*
 * A PE file's headers, and reads by address. Offsets are those of Microsoft's "PE Format". A read
 * outside the file sets `damage`, and yields zero.
 */
#pragma once

#include "abicheck/base/bytes.h"
#include "abicheck/base/vec.h"
#include "abicheck/os/image.h"

/* Indexes for `pe_directory_field`. */
enum { PE_EXPORTS = 0, PE_IMPORTS = 1, PE_RESOURCES = 2, PE_DEBUG = 6, PE_DELAY_IMPORTS = 13 };
enum { PE_DEBUG_ENTRY_BYTES = 28 };

typedef struct PeSection {
    const char *name;
    uint64_t address, extent, offset, file_size, flags;
    uint64_t used_size; /* without the padding that it has in the file */
} PeSection;

typedef struct PeFile {
    FileImage *image;
    VEC(PeSection) sections;
    uint64_t directories, directory_count, image_base;
    size_t word_size;
    uint16_t machine;
    uint8_t linker_major;
    bool is_dll;
    const char *damage;
} PeFile;

/* What a DLL says of its PDB. */
typedef struct PdbLink {
    const char *name; /* without its folders; NULL if there is no PDB */
    unsigned char guid[16];
    uint32_t age;
} PdbLink;

/* Everything belongs to the image's arena. */
PeFile *pe_open(FileImage *image);
/* Returns false and sets `error` if any read has failed. */
bool pe_is_intact(const PeFile *file, Error *error);
uint64_t pe_damaged(PeFile *file, const char *what);

/* Addresses count from the image's base. */
const PeSection *pe_section_at(const PeFile *file, uint64_t address);
const PeSection *pe_section_named(const PeFile *file, const char *name);
uint64_t pe_file_offset(PeFile *file, uint64_t address);
uint64_t pe_number(PeFile *file, uint64_t address, size_t size);
/* `field` is 0 for a directory's address, and 4 for its size. */
uint64_t pe_directory_field(PeFile *file, uint64_t index, uint64_t field);
PdbLink pe_pdb_link(PeFile *file);
/* Where the code at `address` leads, if it is the jump that an incremental link makes; else 0. */
uint64_t pe_jump_target(PeFile *file, uint64_t address);
