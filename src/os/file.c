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

static bool have_same_bytes(const InputFile *first, const InputFile *second)
{
    enum { AT_ONCE = 32 << 10 };
    uint64_t total = first->stamp.size;
    bool are_equal = total == second->stamp.size;
    for (uint64_t done = 0; are_equal && done < total; done += AT_ONCE) {
        char bytes[2][AT_ONCE];
        size_t size = total - done < AT_ONCE ? (size_t)(total - done) : AT_ONCE;
        Error ignored;
        are_equal = file_read(first, done, bytes[0], size, &ignored) &&
                    file_read(second, done, bytes[1], size, &ignored) &&
                    memcmp(bytes[0], bytes[1], size) == 0;
    }
    return are_equal;
}

bool files_are_equal(const char *first, const char *second)
{
    InputFile files[2];
    Error ignored;
    if (!file_open(&files[0], first, &ignored))
        return false;
    bool are_equal = false;
    if (file_open(&files[1], second, &ignored)) {
        are_equal = have_same_bytes(&files[0], &files[1]);
        file_close(&files[1]);
    }
    file_close(&files[0]);
    return are_equal;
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
