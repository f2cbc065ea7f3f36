#include "abicheck/os/replace.h"

#include "../platform.h"
#include "native.h"

#include "abicheck/os/console.h"
#include "abicheck/os/path.h"

typedef struct Destination {
    HANDLE handle;
    DWORD failure;
} Destination;

static bool put_bytes(void *context, const char *data, size_t size)
{
    Destination *destination = context;
    bool written = write_to_handle(destination->handle, data, size);
    if (!written)
        destination->failure = GetLastError();
    return written;
}

/* These return 0, or the code of the failure. */

static DWORD write_and_close(HANDLE handle, Content content, bool durable)
{
    if (handle == INVALID_HANDLE_VALUE)
        return GetLastError();
    Destination destination = {.handle = handle};
    if (content.pour(content.source, (Sink){put_bytes, &destination}) && durable &&
        !FlushFileBuffers(handle))
        destination.failure = GetLastError();
    CloseHandle(handle);
    return destination.failure;
}

/* A virus scanner or an indexer opens a new file for a moment, and meanwhile it cannot be moved. */
static DWORD move_patiently(const wchar_t *from, const wchar_t *to)
{
    enum { MOST_ATTEMPTS = 10, PAUSE_MS = 50 };
    for (int attempt = 1;; attempt++) {
        if (MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return 0;
        DWORD failure = GetLastError();
        if (attempt == MOST_ATTEMPTS ||
            (failure != ERROR_SHARING_VIOLATION && failure != ERROR_ACCESS_DENIED))
            return failure;
        Sleep(PAUSE_MS);
    }
}

static DWORD write_through_temporary(Arena *arena, const char *path, Content content)
{
    const wchar_t *temporary = NULL;
    HANDLE handle = INVALID_HANDLE_VALUE;
    for (int attempt = 0; handle == INVALID_HANDLE_VALUE; attempt++) {
        const char *name = arena_printf(arena, ".abicheck-%lu-%d", GetCurrentProcessId(), attempt);
        temporary = to_native_path(arena, path_join(arena, path_parent(arena, path), name));
        handle = CreateFileW(temporary, GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
        if (handle == INVALID_HANDLE_VALUE && GetLastError() != ERROR_FILE_EXISTS)
            return GetLastError();
    }
    DWORD failure = write_and_close(handle, content, true);
    if (!failure)
        failure = move_patiently(temporary, to_native_path(arena, path));
    if (failure)
        DeleteFileW(temporary);
    return failure;
}

bool file_replace_with(const char *path, Content content, Error *error)
{
    if (same_string(path, "/dev/stdout") || same_string(path, "/dev/stderr"))
        return console_pour(ends_with(path, "out") ? STREAM_OUTPUT : STREAM_ERRORS, content, error);
    const char *device = same_string(path, "/dev/null") ? "NUL" : path;
    Arena arena = {0};
    DWORD failure = is_device(device)
                        ? write_and_close(open_existing(device, GENERIC_WRITE), content, false)
                        : write_through_temporary(&arena, path_resolved(&arena, path), content);
    arena_release(&arena);
    return !failure || FAIL(error, "%s: cannot write: %s", path, cause_of(failure));
}

bool file_remove(const char *path, Error *error)
{
    Arena arena = {0};
    DWORD failure = DeleteFileW(to_native_path(&arena, path)) ? 0 : GetLastError();
    arena_release(&arena);
    return !failure || means_absent(failure) ||
           FAIL(error, "%s: cannot remove: %s", path, cause_of(failure));
}

void make_folder(const char *path)
{
    Arena arena = {0};
    CreateDirectoryW(to_native_path(&arena, path), NULL);
    arena_release(&arena);
}
