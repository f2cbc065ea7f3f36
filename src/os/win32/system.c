#include "abicheck/os/system.h"

#include "native.h"

#include "abicheck/os/path.h"

#include <shellapi.h>

/* Without a dialog, which would hold up a build until someone closed it. */
static LONG WINAPI end_at_crash(EXCEPTION_POINTERS *crash)
{
    TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

void system_start(int *count, char ***words)
{
    SetErrorMode(SEM_FAILCRITICALERRORS);
    SetUnhandledExceptionFilter(end_at_crash);
    /* `main` gets its words in a code page, which lacks most characters. */
    static Arena arena;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    *words = NEW_ARRAY(&arena, char *, (size_t)*count + 1);
    for (int i = 0; i < *count; i++)
        (*words)[i] = from_wide(&arena, wide[i]);
    LocalFree(wide);
}

const char *environment_variable(Arena *arena, const char *name)
{
    const wchar_t *value = _wgetenv(to_wide(arena, name));
    return value ? from_wide(arena, value) : NULL;
}

const char *date_today(Arena *arena)
{
    SYSTEMTIME now;
    GetSystemTime(&now);
    return arena_printf(arena, "%04d-%02d-%02d", now.wYear, now.wMonth, now.wDay);
}

const char *program_path(Arena *arena)
{
    wchar_t path[UNICODE_STRING_MAX_CHARS] = {0};
    GetModuleFileNameW(NULL, path, UNICODE_STRING_MAX_CHARS);
    return path_resolved(arena, from_native_path(arena, path));
}
