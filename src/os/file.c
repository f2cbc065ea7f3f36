#include "abicheck/os/file.h"

#include "platform.h"

#include "abicheck/base/limits.h"

static char *read_text(Arena *arena, const InputFile *file, Error *error)
{
    if (file->stamp.size > LIMIT_TEXT_BYTES) {
        error_set(error, "%s: larger than the limit of %d MiB", file->path, LIMIT_TEXT_BYTES >> 20);
        return NULL;
    }
    size_t size = (size_t)file->stamp.size;
    char *bytes = arena_alloc(arena, size + 1);
    return file_read(file, 0, bytes, size, error) ? bytes : NULL;
}

SourceFile *source_file_read(Arena *arena, const char *path, Error *error)
{
    InputFile file;
    if (!file_open(&file, path, error))
        return NULL;
    const char *bytes = read_text(arena, &file, error);
    file_close(&file);
    return bytes ? source_file_from(arena, path, bytes, (size_t)file.stamp.size, error) : NULL;
}

bool require_unchanged(const char *path, FileStamp stamp, Error *error)
{
    FileStamp now;
    if (!current_stamp(path, &now))
        return FAIL(error, "%s: was removed while it was being read", path);
    if (now.size < stamp.size)
        return FAIL(error, "%s: was cut short while it was being read", path);
    if (now.size != stamp.size || now.modified != stamp.modified)
        return FAIL(error, "%s: was rewritten while it was being read", path);
    return true;
}
