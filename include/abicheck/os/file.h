/* Reading whole files. Only regular files are read: a FIFO or device is refused. */
#ifndef ABICHECK_OS_FILE_H
#define ABICHECK_OS_FILE_H

#include "abicheck/base/source_file.h"

SourceFile *source_file_read(Arena *arena, const char *path, Error *error);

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
