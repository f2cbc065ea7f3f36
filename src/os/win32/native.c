#include "native.h"

#include <stdio.h>
#include <wchar.h>

wchar_t *to_wide(Arena *arena, const char *text)
{
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = NEW_ARRAY(arena, wchar_t, (size_t)count + 1);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *from_wide(Arena *arena, const wchar_t *text)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = arena_alloc(arena, (size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

static const char local_prefix[] = "\\\\?\\";
static const char share_prefix[] = "\\\\?\\UNC\\";
static const char device_prefix[] = "\\\\.\\";

static char *replace_each(char *text, char older, char newer)
{
    for (char *found = text; (found = strchr(found, older));)
        *found = newer;
    return text;
}

/*
 * The system takes a path with a prefix literally, so `.` and `..` have to go before it gets one.
 * Before Windows 11 this step makes a device of `aux.h`, but only as a path's last name.
 */
static const char *expanded(Arena *arena, const char *path)
{
    static const char guard[] = "\\x";
    const char *text = replace_each(arena_string(arena, path), '/', '\\');
    const char *dot = strrchr(text, '.');
    bool has_extension = dot && is_word_char(dot[1]) && !strchr(dot, '\\');
    const wchar_t *wide = to_wide(arena, has_extension ? arena_concat(arena, text, guard) : text);
    DWORD count = GetFullPathNameW(wide, 0, NULL, NULL);
    wchar_t *full = NEW_ARRAY(arena, wchar_t, (size_t)count + 1);
    GetFullPathNameW(wide, count, full, NULL);
    char *result = from_wide(arena, full);
    if (has_extension && ends_with(result, guard))
        result[strlen(result) - strlen(guard)] = '\0';
    return result;
}

wchar_t *to_native_path(Arena *arena, const char *path)
{
    const char *full = expanded(arena, path);
    if (!full[0] || starts_with(full, local_prefix) || starts_with(full, device_prefix))
        return to_wide(arena, full);
    if (starts_with(full, "\\\\"))
        return to_wide(arena, arena_printf(arena, "%s%s", share_prefix, full + 2));
    return to_wide(arena, arena_printf(arena, "%s%s", local_prefix, full));
}

char *from_native_path(Arena *arena, const wchar_t *path)
{
    char *text = from_wide(arena, path);
    if (starts_with(text, share_prefix))
        text = arena_printf(arena, "//%s", text + strlen(share_prefix));
    else if (starts_with(text, local_prefix))
        text += strlen(local_prefix);
    if (text[0] >= 'a' && text[0] <= 'z' && text[1] == ':')
        text[0] -= 'a' - 'A';
    return replace_each(text, '\\', '/');
}

bool is_device(const char *path)
{
    Arena arena = {0};
    bool found = starts_with(expanded(&arena, path), device_prefix);
    arena_release(&arena);
    return found;
}

HANDLE open_existing(const char *path, DWORD access)
{
    Arena arena = {0};
    HANDLE handle = CreateFileW(to_native_path(&arena, path), access,
                                FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    DWORD cause = GetLastError();
    arena_release(&arena);
    SetLastError(cause);
    return handle;
}

bool facts_of(const char *path, BY_HANDLE_FILE_INFORMATION *facts)
{
    HANDLE handle = open_existing(path, FILE_READ_ATTRIBUTES);
    if (handle == INVALID_HANDLE_VALUE)
        return false;
    bool is_known = GetFileInformationByHandle(handle, facts);
    CloseHandle(handle);
    return is_known;
}

const char *cause_of(DWORD code)
{
    enum { LONGEST = 200, BYTES_PER_UNIT = 3 };
    static _Thread_local char cause[LONGEST * BYTES_PER_UNIT];
    wchar_t words[LONGEST];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, code, 0, words, LONGEST, NULL);
    while (length && wcschr(L". \r\n", words[length - 1]))
        words[--length] = L'\0';
    if (!length || !WideCharToMultiByte(CP_UTF8, 0, words, -1, cause, sizeof cause, NULL, NULL))
        snprintf(cause, sizeof cause, "error %lu", code);
    return cause;
}

bool means_absent(DWORD code)
{
    return code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND ||
           code == ERROR_INVALID_NAME || code == ERROR_BAD_PATHNAME || code == ERROR_DIRECTORY ||
           code == ERROR_FILENAME_EXCED_RANGE || code == ERROR_BAD_NETPATH ||
           code == ERROR_BAD_NET_NAME;
}

bool write_to_handle(HANDLE handle, const char *data, size_t size)
{
    enum { MOST_AT_ONCE = 1 << 20 };
    while (size) {
        DWORD written = 0;
        if (!WriteFile(handle, data, size < MOST_AT_ONCE ? (DWORD)size : MOST_AT_ONCE, &written,
                       NULL))
            return false;
        data += written;
        size -= written;
    }
    return true;
}
