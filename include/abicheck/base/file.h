/* Reading whole files. Only regular files are read: a FIFO or device is refused. */
#ifndef ABICHECK_BASE_FILE_H
#define ABICHECK_BASE_FILE_H

#include "abicheck/base/arena.h"
#include "abicheck/base/error.h"

/* A text in memory. `text` ends in a NUL and holds no other. It is NULL for a file known only by
 * name, such as one that debug info mentions. */
typedef struct SourceFile {
    const char *path;
    const char *text;
    size_t size;
    const char *revision;     /* the git revision it was read from; NULL for the disk */
    bool had_byte_order_mark; /* which `text` leaves out */
    bool had_bare_returns;    /* as its only line ends; `text` has newlines instead */
    bool is_public;           /* one of the library's own headers */
} SourceFile;

SourceFile *source_file_read(Arena *arena, const char *path, Error *error);

/* Borrows `bytes`, which must be followed by a NUL. Fails on UTF-16, UTF-32 and binary data. */
SourceFile *source_file_from(Arena *arena, const char *path, const char *bytes, size_t size,
                             Error *error);
SourceFile *source_file_named(Arena *arena, const char *path);

typedef struct MappedFile {
    const char *path;
    unsigned char *bytes;
    size_t size;
} MappedFile;

/* A private mapping: writes to it never reach the file. */
bool file_map(MappedFile *file, const char *path, Error *error);
void file_unmap(MappedFile *file);

static inline bool file_holds(const MappedFile *file, uint64_t offset, uint64_t size)
{
    return offset <= file->size && size <= file->size - offset;
}

/* Tells the kernel that these bytes of a mapping need not stay resident. */
void file_forget_pages(const void *bytes, size_t size);

#endif
