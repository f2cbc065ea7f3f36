#include "abicheck/os/file.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static int open_regular(const char *path, size_t *size, Error *error)
{
    /* O_NONBLOCK: opening a FIFO would otherwise wait for a writer. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        error_set(error, "%s: cannot open: %s", path, strerror(errno));
    } else if (!S_ISREG(status.st_mode)) {
        error_set(error, "%s: is a %s, not a regular file", path,
                  S_ISDIR(status.st_mode) ? "folder (directory)" : "device, FIFO or socket");
    } else {
        *size = (size_t)status.st_size;
        return descriptor;
    }
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

static void advise_pages(const void *bytes, size_t size, int advice)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t lead = (page - (uintptr_t)bytes % page) % page;
    if (size >= lead + page)
        madvise((char *)bytes + lead, (size - lead) / page * page, advice);
}

static char *read_all(Arena *arena, int descriptor, size_t *size)
{
    char *bytes = arena_alloc(arena, *size + 1);
#ifdef MADV_POPULATE_WRITE
    /* One call for all pages costs far less than a fault for each. */
    advise_pages(bytes, *size, MADV_POPULATE_WRITE);
#endif
    for (size_t done = 0; done < *size;) {
        ssize_t got = read(descriptor, bytes + done, *size - done);
        if (got < 0 && errno != EINTR)
            return NULL;
        if (got == 0)
            *size = done;
        done += got > 0 ? (size_t)got : 0;
    }
    return bytes;
}

SourceFile *source_file_read(Arena *arena, const char *path, Error *error)
{
    size_t size = 0;
    int descriptor = open_regular(path, &size, error);
    if (descriptor < 0)
        return NULL;
    char *bytes = NULL;
    if (size > LIMIT_TEXT_BYTES)
        error_set(error, "%s: larger than the limit of %d MiB", path, LIMIT_TEXT_BYTES >> 20);
    else if (!(bytes = read_all(arena, descriptor, &size)))
        error_set(error, "%s: cannot read: %s", path, strerror(errno));
    close(descriptor);
    return bytes ? source_file_from(arena, path, bytes, size, error) : NULL;
}

bool file_map(MappedFile *file, const char *path, Error *error)
{
    *file = (MappedFile){.path = path};
    size_t size = 0;
    int descriptor = open_regular(path, &size, error);
    if (descriptor < 0)
        return false;
    void *bytes =
        size ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_NORESERVE, descriptor, 0)
             : NULL;
    int cause = errno;
    close(descriptor);
    if (!size)
        return FAIL(error, "%s: the file is empty", path);
    if (bytes == MAP_FAILED)
        return FAIL(error, "%s: cannot map: %s", path, strerror(cause));
    file->bytes = bytes;
    file->size = size;
    return true;
}

void file_unmap(MappedFile *file)
{
    if (file->bytes)
        munmap(file->bytes, file->size);
    file->bytes = NULL;
    file->size = 0;
}

void file_forget_pages(const void *bytes, size_t size)
{
    advise_pages(bytes, size, MADV_DONTNEED);
}
