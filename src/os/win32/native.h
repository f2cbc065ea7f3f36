/* Between our strings, which are UTF-8 and have forward slashes, and those of Windows. */
#pragma once

#include "abicheck/base/text.h"

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <windows.h>

wchar_t *to_wide(Arena *arena, const char *text);
char *from_wide(Arena *arena, const wchar_t *text);

/* Absolute, and in the form `\\?\C:\...`, which has no limit of 260 characters. A device is
 * `\\.\NAME`. */
wchar_t *to_native_path(Arena *arena, const char *path);
/* `C:/...` or `//server/share/...`. */
char *from_native_path(Arena *arena, const wchar_t *path);

bool is_device(const char *path);

/* Opens a file or folder that exists, and leaves others free to change it. On failure, the cause is
 * in `GetLastError`. */
HANDLE open_existing(const char *path, DWORD access);
bool facts_of(const char *path, BY_HANDLE_FILE_INFORMATION *facts);

/* The system's words for a code of `GetLastError`. They last until this thread's next call. */
const char *cause_of(DWORD code);
/* Whether the code says that nothing has that name. */
bool means_absent(DWORD code);

/* False, with the cause in `GetLastError`, unless every byte was written. */
bool write_to_handle(HANDLE handle, const char *data, size_t size);
