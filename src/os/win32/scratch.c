#include "abicheck/os/scratch.h"

#include "native.h"

#include "abicheck/os/path.h"
#include "abicheck/os/replace.h"

#include <winioctl.h>

enum { MOST_SWEEPS = 20, PAUSE_MS = 50 };

static const char *folder;
static SRWLOCK removal = SRWLOCK_INIT;

/* Only hard links are made here, so no folder leads elsewhere. */
static void remove_tree(const char *path)
{
    Arena arena = {0};
    Strings names = {0};
    Error ignored;
    if (path_is_folder(path) && list_folder(&arena, path, &names, &ignored)) {
        vec_each (name, &names)
            remove_tree(path_join(&arena, path, *name));
        RemoveDirectoryW(to_native_path(&arena, path));
    } else {
        file_remove(path, &ignored);
    }
    arena_release(&arena);
}

/* A file that a worker or a virus scanner still has open goes only when that lets go of it. */
static void sweep(void)
{
    for (int i = 0; folder && i < MOST_SWEEPS && path_exists(folder); i++) {
        Sleep(i ? PAUSE_MS : 0);
        remove_tree(folder);
    }
    folder = NULL;
}

void scratch_remove(void)
{
    AcquireSRWLockExclusive(&removal);
    sweep();
    ReleaseSRWLockExclusive(&removal);
}

/* Runs in a thread of its own, and the system then ends the program. The lock is kept, so that the
 * run cannot go on to report the files that it finds missing. */
static BOOL WINAPI on_interrupt(DWORD event)
{
    (void)event;
    AcquireSRWLockExclusive(&removal);
    sweep();
    return FALSE;
}

/* Returns 0, or the code of the failure. */
static DWORD make_new_folder(const char *path)
{
    Arena arena = {0};
    DWORD failure = CreateDirectoryW(to_native_path(&arena, path), NULL) ? 0 : GetLastError();
    arena_release(&arena);
    return failure;
}

const char *scratch_create(Arena *arena, Error *error)
{
    if (folder)
        return folder;
    wchar_t native[MAX_PATH + 1] = {0};
    GetTempPathW(COUNT_OF(native), native);
    const char *parent = path_resolved(arena, from_native_path(arena, native));
    const char *path = NULL;
    DWORD failure = ERROR_ALREADY_EXISTS;
    for (int attempt = 0; failure == ERROR_ALREADY_EXISTS; attempt++) {
        path = path_join(arena, parent,
                         arena_printf(arena, "abicheck-%lu-%d", GetCurrentProcessId(), attempt));
        failure = make_new_folder(path);
    }
    if (failure) {
        error_set(error, "%s: cannot make a temporary folder: %s; set TMP to another folder",
                  parent, cause_of(failure));
        return NULL;
    }
    folder = path;
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    return path;
}

static bool require_no_device(const char *path, Error *error)
{
    return !is_device(path) || FAIL(error, "it has the name of a device");
}

bool scratch_add_folder(const char *path, Error *error)
{
    if (!require_no_device(path, error))
        return false;
    DWORD failure = make_new_folder(path);
    return !failure || failure == ERROR_ALREADY_EXISTS || FAIL(error, "%s", cause_of(failure));
}

bool scratch_file_open(ScratchFile *file, const char *path, Error *error)
{
    if (!require_no_device(path, error))
        return false;
    Arena arena = {0};
    HANDLE handle = CreateFileW(to_native_path(&arena, path), GENERIC_WRITE, FILE_SHARE_DELETE,
                                NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_TEMPORARY, NULL);
    DWORD failure = GetLastError();
    arena_release(&arena);
    if (handle == INVALID_HANDLE_VALUE)
        return FAIL(error, "%s", cause_of(failure));
    /* Where the disk allows it, what is skipped then takes no room. */
    DeviceIoControl(handle, FSCTL_SET_SPARSE, NULL, 0, NULL, 0, &(DWORD){0}, NULL);
    file->handle = (intptr_t)handle;
    return true;
}

bool scratch_file_write(const ScratchFile *file, uint64_t offset, Bytes bytes, Error *error)
{
    HANDLE handle = (HANDLE)file->handle;
    LARGE_INTEGER place = {.QuadPart = (LONGLONG)offset};
    return (SetFilePointerEx(handle, place, NULL, FILE_BEGIN) &&
            write_to_handle(handle, (const char *)bytes.data, bytes.size)) ||
           FAIL(error, "%s", cause_of(GetLastError()));
}

void scratch_file_close(const ScratchFile *file)
{
    CloseHandle((HANDLE)file->handle);
}

bool scratch_add_link(const char *path, const char *target, Error *error)
{
    if (!path_is_file(target) || path_exists(path))
        return true;
    Arena arena = {0};
    bool is_made =
        CreateHardLinkW(to_native_path(&arena, path), to_native_path(&arena, target), NULL);
    DWORD failure = GetLastError();
    arena_release(&arena);
    return is_made || FAIL(error, "%s", cause_of(failure));
}
