#include "abicheck/os/image.h"

#include "platform.h"

#include "abicheck/os/memory.h"

enum { CHUNK = 16 << 10 };

bool image_open(Arena *arena, FileImage *image, const char *path, ImageAccess access, Error *error)
{
    InputFile file;
    if (!file_open(&file, path, error))
        return false;
    size_t size = (size_t)file.stamp.size;
    *image =
        (FileImage){.path = path, .size = size, .access = access, .file = file, .arena = arena};
    if (size && size == file.stamp.size)
        image->bytes = access == IMAGE_MAPPED ? map_file(&file) : memory_reserve(size);
    if (image->bytes && access == IMAGE_COPIED) {
        image->is_loaded = NEW_ARRAY(arena, bool, size / CHUNK + 1);
        return true;
    }
    /* A mapping needs no open file, and a library can have thousands of split debug files. */
    file_close(&image->file);
    if (!file.stamp.size)
        return FAIL(error, "%s: the file is empty", path);
    return image->bytes || FAIL(error, "%s: cannot map: out of memory", path);
}

void image_close(FileImage *image)
{
    if (!image->bytes)
        return;
    if (image->access == IMAGE_MAPPED) {
        unmap_file(image->bytes, image->size);
    } else {
        memory_release(image->bytes, image->size);
        file_close(&image->file);
    }
    image->bytes = NULL;
}

static void read_into(FileImage *image, uint64_t offset, void *bytes, size_t size)
{
    Error error;
    if (!image->failure && !file_read(&image->file, offset, bytes, size, &error))
        image->failure = arena_clone(image->arena, &error, sizeof error);
}

void image_load(FileImage *image, uint64_t offset, uint64_t size)
{
    if (image->access == IMAGE_MAPPED || offset >= image->size)
        return;
    size_t end = image_holds(image, offset, size) ? (size_t)(offset + size) : image->size;
    for (size_t start = (size_t)offset / CHUNK * CHUNK; start < end; start += CHUNK) {
        if (image->is_loaded[start / CHUNK])
            continue;
        image->is_loaded[start / CHUNK] = true;
        size_t left = image->size - start;
        read_into(image, start, image->bytes + start, left < CHUNK ? left : CHUNK);
    }
}

void *image_copy(Arena *arena, FileImage *image, uint64_t offset, size_t size)
{
    if (image->access == IMAGE_MAPPED)
        return arena_clone(arena, image->bytes + offset, size);
    void *copy = arena_alloc(arena, size);
    read_into(image, offset, copy, size);
    return copy;
}

bool image_was_read_whole(const FileImage *image, Error *error)
{
    if (image->failure)
        return FAIL(error, "%s", image->failure->message);
    return require_unchanged(image->path, image->file.stamp, error);
}
