#include "abicheck/os/replace.h"

#include "abicheck/base/text.h"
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

static bool write_and_close(int descriptor, const char *data, size_t size, bool durable)
{
    bool written = write_all(descriptor, data, size) && (!durable || fsync(descriptor) == 0);
    int cause = errno;
    bool closed = close(descriptor) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

static bool write_through_temporary(Arena *arena, const char *path, const struct stat *old,
                                    const char *data, size_t size)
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
    if (old)
        fchmod(descriptor, old->st_mode & 0777);
    if (write_and_close(descriptor, data, size, true) && rename(temporary, path) == 0)
        return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

bool file_replace(const char *path, const char *data, size_t size, Error *error)
{
    Arena arena = {0};
    struct stat status;
    bool exists = stat(path, &status) == 0;
    bool written = false;
    if (same_string(path, "/dev/stdout") || same_string(path, "/dev/stderr")) {
        written = write_all(ends_with(path, "out") ? STDOUT_FILENO : STDERR_FILENO, data, size);
    } else if (exists && !S_ISREG(status.st_mode)) {
        int descriptor = open(path, O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
        written = descriptor >= 0 && fcntl(descriptor, F_SETFL, O_APPEND) == 0 &&
                  write_and_close(descriptor, data, size, false);
    } else if (exists || errno == ENOENT) {
        written = write_through_temporary(&arena, path_resolved(&arena, path),
                                          exists ? &status : NULL, data, size);
    }
    if (!written)
        error_set(error, "%s: cannot write: %s", path, strerror(errno));
    arena_release(&arena);
    return written;
}

bool require_inside(const char *tree, const char *path, Error *error)
{
    Arena arena = {0};
    const char *real_tree = path_resolved(&arena, tree);
    const char *real = path_resolved(&arena, path);
    const char *below = path_below(real_tree, real);
    bool inside = below && !starts_with(below, ".git/") && !strstr(below, "/.git/");
    if (!inside)
        error_set(error, "%s: not written, because it leads to %s, outside the project's tree %s",
                  path, real, real_tree);
    arena_release(&arena);
    return inside;
}

static void make_folders(Arena *arena, const char *folder)
{
    if (mkdir(folder, 0777) != 0 && errno == ENOENT && folder[1]) {
        make_folders(arena, path_parent(arena, folder));
        mkdir(folder, 0777);
    }
}

bool file_replace_inside(const char *tree, const char *path, const char *data, size_t size,
                         Error *error)
{
    if (!require_inside(tree, path, error))
        return false;
    Arena arena = {0};
    const char *real = path_resolved(&arena, path);
    make_folders(&arena, path_parent(&arena, real));
    bool written = file_replace(real, data, size, error);
    arena_release(&arena);
    return written;
}
