#include "abicheck/os/replace.h"

#include "native.h"

#include "abicheck/os/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

bool write_all(int descriptor, const char *data, size_t size)
{
    while (size) {
        ssize_t written = write(descriptor, data, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return false;
        data += written;
        size -= (size_t)written;
    }
    return true;
}

typedef struct Destination {
    int descriptor;
    int cause; /* errno, which may change again before the content has ended */
} Destination;

static bool put_bytes(void *context, const char *data, size_t size)
{
    Destination *destination = context;
    bool written = write_all(destination->descriptor, data, size);
    destination->cause = errno;
    return written;
}

static bool write_content(int descriptor, Content content)
{
    Destination destination = {.descriptor = descriptor};
    bool written = content.pour(content.source, (Sink){put_bytes, &destination});
    errno = destination.cause;
    return written;
}

static bool write_and_close(int descriptor, Content content, bool durable)
{
    bool written = write_content(descriptor, content) && (!durable || fsync(descriptor) == 0);
    int cause = errno;
    bool closed = close(descriptor) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

static bool write_through_temporary(Arena *arena, const char *path, const struct stat *older,
                                    Content content)
{
    const char *folder = path_parent(arena, path);
    const char *temporary = NULL;
    int descriptor = -1;
    for (int attempt = 0; descriptor < 0; attempt++) {
        temporary = arena_printf(arena, "%s/.abicheck-%ld-%d", folder, (long)getpid(), attempt);
        descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor < 0 && errno != EEXIST)
            return false;
    }
    if (older)
        fchmod(descriptor, older->st_mode & 0777);
    if (write_and_close(descriptor, content, true) && rename(temporary, path) == 0)
        return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

bool file_replace_with(const char *path, Content content, Error *error)
{
    Arena arena = {0};
    struct stat status;
    bool exists = stat(path, &status) == 0;
    bool written = false;
    if (same_string(path, "/dev/stdout") || same_string(path, "/dev/stderr")) {
        written = write_content(ends_with(path, "out") ? STDOUT_FILENO : STDERR_FILENO, content);
    } else if (exists && !S_ISREG(status.st_mode)) {
        int descriptor = open(path, O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
        written = descriptor >= 0 && fcntl(descriptor, F_SETFL, O_APPEND) == 0 &&
                  write_and_close(descriptor, content, false);
    } else if (exists || errno == ENOENT) {
        written = write_through_temporary(&arena, path_resolved(&arena, path),
                                          exists ? &status : NULL, content);
    }
    if (!written)
        error_set(error, "%s: cannot write: %s", path, strerror(errno));
    arena_release(&arena);
    return written;
}

bool file_remove(const char *path, Error *error)
{
    return unlink(path) == 0 || errno == ENOENT ||
           FAIL(error, "%s: cannot remove: %s", path, strerror(errno));
}

void make_folder(const char *path)
{
    mkdir(path, 0777);
}
