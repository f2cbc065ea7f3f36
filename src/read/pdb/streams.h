/*
 * A PDB is a small file system: numbered streams, each scattered over blocks of one size. LLVM's
 * "The PDB File Format" and Microsoft's cvinfo.h describe it and the CodeView records in it.
 */
#pragma once

#include "abicheck/base/bytes.h"
#include "abicheck/base/vec.h"
#include "abicheck/os/image.h"

enum { STREAM_INFO = 1, STREAM_TYPES = 2, STREAM_MODULES = 3, STREAM_IDS = 4 };

typedef struct PdbStream {
    uint32_t size;
    Bytes blocks; /* their numbers */
} PdbStream;

typedef struct PdbFile {
    FileImage image;
    uint32_t block_size;
    VEC(PdbStream) streams;
    uint64_t bytes_read;
    Error *error;
} PdbFile;

/* Reads from the front of some bytes. Past their end it yields nothing, and the file is corrupt. */
typedef struct Cursor {
    PdbFile *file;
    Bytes left;
} Cursor;

/*
 * NULL for a file that cannot be opened, which sets `error`, and for one of .NET, which does not.
 * Once it is open, the first fault that any read meets goes to `error`.
 */
PdbFile *pdb_open(Arena *arena, const char *path, Error *error);
void pdb_corrupt(PdbFile *file, const char *cause);
/* Empty if there is no such stream. */
Cursor pdb_stream(Arena *arena, PdbFile *file, uint32_t index);
Cursor pdb_named_stream(Arena *arena, PdbFile *file, const char *name);

Cursor take_bytes(Cursor *cursor, uint64_t size);
uint32_t take_number(Cursor *cursor, size_t size);
/* CodeView's number of variable length. */
int64_t take_numeric(Cursor *cursor);
const char *take_name(Cursor *cursor);
/* Splits off a record that starts with its length and kind, and returns the kind. */
uint32_t take_record(Cursor *cursor, Cursor *record);
