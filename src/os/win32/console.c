#include "abicheck/os/console.h"

#include "native.h"

static HANDLE handle_of(Stream stream)
{
    return GetStdHandle(stream == STREAM_OUTPUT ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/* A console would read bytes in its own code page. */
static bool write_characters(HANDLE console, const char *data, size_t size)
{
    Arena arena = {0};
    const wchar_t *wide = to_wide(&arena, arena_substring(&arena, data, size));
    size_t left = wcslen(wide);
    DWORD written = 0;
    while (left && WriteConsoleW(console, wide, (DWORD)left, &written, NULL)) {
        wide += written;
        left -= written;
    }
    DWORD cause = GetLastError();
    arena_release(&arena);
    SetLastError(cause);
    return !left;
}

bool console_write(Stream stream, const char *data, size_t size, Error *error)
{
    HANDLE handle = handle_of(stream);
    DWORD mode = 0;
    bool written = GetConsoleMode(handle, &mode) ? write_characters(handle, data, size)
                                                 : write_to_handle(handle, data, size);
    return written || FAIL(error, "cannot write to standard %s: %s",
                           stream == STREAM_OUTPUT ? "output" : "error", cause_of(GetLastError()));
}

/* A console obeys escape sequences only once it is asked to. */
bool console_is_terminal(Stream stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}
