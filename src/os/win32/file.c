#include "abicheck/os/file.h"

#include "../platform.h"
#include "native.h"

#include "abicheck/os/image.h"

static FileStamp stamp_of(const BY_HANDLE_FILE_INFORMATION *facts)
{
    return (FileStamp){.size = (uint64_t)facts->nFileSizeHigh << 32 | facts->nFileSizeLow,
                       .modified = (uint64_t)facts->ftLastWriteTime.dwHighDateTime << 32 |
                                   facts->ftLastWriteTime.dwLowDateTime};
}

bool current_stamp(const char *path, FileStamp *stamp)
{
    BY_HANDLE_FILE_INFORMATION facts;
    if (!facts_of(path, &facts))
        return false;
    *stamp = stamp_of(&facts);
    return true;
}

bool file_open(InputFile *file, const char *path, Error *error)
{
    if (is_device(path))
        return FAIL(error, "%s: is a device or pipe, not a regular file", path);
    HANDLE handle = open_existing(path, GENERIC_READ);
    BY_HANDLE_FILE_INFORMATION facts;
    if (handle == INVALID_HANDLE_VALUE || !GetFileInformationByHandle(handle, &facts)) {
        error_set(error, "%s: cannot open: %s", path, cause_of(GetLastError()));
    } else if (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) {
        error_set(error, "%s: is a folder (directory), not a regular file", path);
    } else {
        *file = (InputFile){.path = path, .stamp = stamp_of(&facts), .handle = (intptr_t)handle};
        return true;
    }
    if (handle != INVALID_HANDLE_VALUE)
        CloseHandle(handle);
    return false;
}

bool file_read(const InputFile *file, uint64_t offset, void *bytes, size_t size, Error *error)
{
    enum { MOST_AT_ONCE = 16 << 20 };
    for (size_t done = 0; done < size;) {
        uint64_t start = offset + done;
        OVERLAPPED place = {.Offset = (DWORD)start, .OffsetHigh = (DWORD)(start >> 32)};
        DWORD wanted = size - done < MOST_AT_ONCE ? (DWORD)(size - done) : MOST_AT_ONCE;
        DWORD got = 0;
        if (!ReadFile((HANDLE)file->handle, (char *)bytes + done, wanted, &got, &place) &&
            GetLastError() != ERROR_HANDLE_EOF)
            return FAIL(error, "%s: cannot read: %s", file->path, cause_of(GetLastError()));
        if (!got)
            return FAIL(error, "%s: was cut short while it was being read", file->path);
        done += got;
    }
    return true;
}

void file_close(InputFile *file)
{
    CloseHandle((HANDLE)file->handle);
    file->handle = 0;
}

void *map_file(const InputFile *file)
{
    HANDLE mapping = CreateFileMappingW((HANDLE)file->handle, NULL, PAGE_WRITECOPY, 0, 0, NULL);
    if (!mapping)
        return NULL;
    void *bytes = MapViewOfFile(mapping, FILE_MAP_COPY, 0, 0, (size_t)file->stamp.size);
    CloseHandle(mapping);
    return bytes;
}

void unmap_file(void *bytes, size_t size)
{
    (void)size;
    UnmapViewOfFile(bytes);
}

void image_forget_pages(const void *bytes, size_t size)
{
    /* For pages that are not locked, this takes them out of the working set. */
    VirtualUnlock((void *)bytes, size);
}
