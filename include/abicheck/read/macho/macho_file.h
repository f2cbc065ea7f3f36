/* A Mach-O file's slices, load commands and sections. Offsets are those of <mach-o/loader.h>. */
#pragma once

#include "abicheck/base/bytes.h"
#include "abicheck/os/image.h"
#include "abicheck/platform/target.h"

typedef struct MachSection {
    const char *segment, *name;
    uint64_t address, size, flags;
    uint64_t offset; /* in the whole file */
} MachSection;

typedef struct MachSlice {
    FileImage *image;
    uint64_t start, size; /* in the file */
    const Target *target;
    uint32_t file_type;
    uint64_t base; /* the address of its header */
    VEC(Bytes) commands;
    VEC(MachSection) sections;
    Bytes uuid;
    const char *damage;
} MachSlice;

typedef VEC(MachSlice) MachSlices;

/* Of a thin file or a universal one. */
bool starts_macho(const char *start, size_t size);
/* A thin file has one slice. They belong to the image's arena. */
bool macho_open(FileImage *image, MachSlices *slices, Error *error);
/* Returns false and sets `error` if any read has failed. */
bool macho_is_intact(const MachSlice *slice, Error *error);
uint64_t macho_damaged(MachSlice *slice, const char *what);

/* A read that is out of bounds sets `damage`, and yields nothing. */
Bytes macho_bytes(MachSlice *slice, uint64_t offset, uint64_t size);
uint64_t macho_number(MachSlice *slice, Bytes bytes, uint64_t offset, size_t size);
/* Borrowed from the image. */
const char *macho_string(MachSlice *slice, Bytes bytes, uint64_t offset);
