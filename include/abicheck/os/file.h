/* Reading files. Only regular files are read: a FIFO or device is refused. */
#pragma once

#include "abicheck/base/source_file.h"

SourceFile *source_file_read(Arena *arena, const char *path, Error *error);

/* Tells one state of a file from a later one. */
typedef struct FileStamp {
    uint64_t size;
    uint64_t modified; /* in the system's own unit */
} FileStamp;

/* Fails if the file is gone, or was written to since it had `stamp`. */
bool require_unchanged(const char *path, FileStamp stamp, Error *error);

/* False if either cannot be read. */
bool files_are_equal(const char *first, const char *second);

typedef struct InputFile {
    const char *path; /* borrowed */
    FileStamp stamp;  /* when it was opened */
    intptr_t handle;
} InputFile;

bool file_open(InputFile *file, const char *path, Error *error);
/* Fails unless all `size` bytes are there. */
bool file_read(const InputFile *file, uint64_t offset, void *bytes, size_t size, Error *error);
void file_close(InputFile *file);
