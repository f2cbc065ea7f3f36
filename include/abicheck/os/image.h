/* A binary file as an array of bytes, of which only the parts that are used cost time or memory. */
#pragma once

#include "abicheck/os/file.h"

typedef enum ImageAccess {
    /* A byte reads as zero until `image_load` has copied it from the file. */
    IMAGE_COPIED,
    /* Every byte is there at once, but touching one kills the process if the file has been cut
     * short meanwhile. Only for a worker. */
    IMAGE_MAPPED,
} ImageAccess;

typedef struct FileImage {
    const char *path;     /* borrowed */
    unsigned char *bytes; /* writes never reach the file */
    size_t size;
    ImageAccess access;
    InputFile file;
    bool *is_loaded; /* for each chunk */
    Error *failure;  /* of the first read that failed; else NULL */
    Arena *arena;
} FileImage;

/* An empty file is refused. `arena` has to last until the image is closed. */
bool image_open(Arena *arena, FileImage *image, const char *path, ImageAccess access, Error *error);
void image_close(FileImage *image);

static inline bool image_holds(const FileImage *image, uint64_t offset, uint64_t size)
{
    return offset <= image->size && size <= image->size - offset;
}

/* Makes these bytes valid, as far as they lie in the file. If reading fails they stay zero, so a
 * parser can carry on and ask `image_was_read_whole` once, at its end. */
void image_load(FileImage *image, uint64_t offset, uint64_t size);

/* A copy that outlives the image, and fails as `image_load` does. The image must hold the bytes. */
void *image_copy(Arena *arena, FileImage *image, uint64_t offset, size_t size);

/* Fails if a read failed or the file has changed, which replaces any complaint of the parser's. */
bool image_was_read_whole(const FileImage *image, Error *error);

/* Tells the system that these bytes of a mapped image need not stay in memory. */
void image_forget_pages(const void *bytes, size_t size);
