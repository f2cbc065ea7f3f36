#include "abicheck/os/file.h"

#include "../platform.h"

#include "abicheck/os/image.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static FileStamp stamp_of(const struct stat *status)
{
    return (FileStamp){.size = (uint64_t)status->st_size,
                       .modified = (uint64_t)status->st_mtim.tv_sec * 1000000000 +
                                   (uint64_t)status->st_mtim.tv_nsec};
}

bool current_stamp(const char *path, FileStamp *stamp)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *stamp = stamp_of(&status);
    return true;
}

bool file_open(InputFile *file, const char *path, Error *error)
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
        *file = (InputFile){.path = path, .stamp = stamp_of(&status), .handle = descriptor};
        return true;
    }
    if (descriptor >= 0)
        close(descriptor);
    return false;
}

bool file_read(const InputFile *file, uint64_t offset, void *bytes, size_t size, Error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t got =
            pread((int)file->handle, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got > 0)
            done += (size_t)got;
        else if (got == 0)
            return FAIL(error, "%s: was cut short while it was being read", file->path);
        else if (errno != EINTR)
            return FAIL(error, "%s: cannot read: %s", file->path, strerror(errno));
    }
    return true;
}

void file_close(InputFile *file)
{
    close((int)file->handle);
    file->handle = -1;
}

void *map_file(const InputFile *file)
{
    void *bytes = mmap(NULL, (size_t)file->stamp.size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_NORESERVE, (int)file->handle, 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

void unmap_file(void *bytes, size_t size)
{
    munmap(bytes, size);
}

void image_forget_pages(const void *bytes, size_t size)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t lead = (page - (uintptr_t)bytes % page) % page;
    if (size >= lead + page)
        madvise((char *)bytes + lead, (size - lead) / page * page, MADV_DONTNEED);
}
