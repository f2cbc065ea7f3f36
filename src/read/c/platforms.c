/* The names by which headers tell systems and processors apart. */
#include "folder_map.h"

static bool matches_one_of(const char *const *patterns, const char *name)
{
    for (; *patterns; patterns++)
        if (matches_pattern(*patterns, name))
            return true;
    return false;
}

static bool is_for_other_system(const Target *target, const char *name,
                                const char *const *of_windows, const char *const *of_macos,
                                const char *const *of_others)
{
    return matches_one_of(of_others, name) ||
           (target->system != SYSTEM_WINDOWS && matches_one_of(of_windows, name)) ||
           (target->system != SYSTEM_MACOS && matches_one_of(of_macos, name));
}

bool is_platform_macro(const char *name)
{
    static const char *const patterns[] = {
        "*WIN32*",   "*WIN64*",      "*_WINDOWS*",  "*_OS_WIN*",    "_MSC_VER",   "__MINGW*",
        "__CYGWIN*", "__APPLE__",    "__MACH__",    "*DARWIN*",     "*_MACOS*",   "__linux*",
        "*_LINUX*",  "__unix*",      "__*BSD*__",   "__sun*",       "_AIX",       "__hpux*",
        "__MVS__",   "__VMS*",       "__ANDROID__", "__HAIKU__",    "__wasm*",    "__EMSCRIPTEN__",
        "__x86_64*", "__amd64*",     "__i386*",     "__arm*",       "__aarch64*", "__powerpc*",
        "__ppc*",    "__PPC*",       "__s390*",     "__mips*",      "__riscv*",   "__sparc*",
        "__ia64*",   "__loongarch*", "_M_*",        "*_PLATFORM_*", NULL};
    return matches_one_of(patterns, name);
}

bool is_other_systems_header(const Target *target, const char *include)
{
    static const char *const of_windows[] = {
        "[Ww]indows.h", "[Ww]in[Ss]ock*.h", "ws2tcpip.h", "windef.h", "winnt.h", "wtypes.h",
        "objbase.h",    "unknwn.h",         "d3d*.h",     "dxgi*.h",  "dxva*.h", NULL};
    static const char *const of_macos[] = {
        "CoreFoundation/*", "Foundation/*", "Cocoa/*", "CoreVideo/*", "IOKit/*", "mach/*", NULL};
    static const char *const of_others[] = {"android/*", "emscripten*", NULL};
    return is_for_other_system(target, include, of_windows, of_macos, of_others);
}

bool is_named_for_other_system(Arena *arena, const Target *target, const char *path)
{
    static const char *const of_windows[] = {"*[Ww]in32*", "*[Ww]in64*", "w32",
                                             "msvc",       "mingw",      NULL};
    static const char *const of_macos[] = {"darwin", "macos*", "osx", NULL};
    static const char *const of_others[] = {"cygwin",  "solaris", "aix",     "hpux",
                                            "freebsd", "netbsd",  "openbsd", "android",
                                            "vms",     "os2",     NULL};
    Strings words = split_string(arena, path, "/_-.");
    vec_each (word, &words)
        if (is_for_other_system(target, *word, of_windows, of_macos, of_others))
            return true;
    return false;
}
