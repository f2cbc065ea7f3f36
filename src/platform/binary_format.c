#include "abicheck/platform/binary_format.h"

#include "abicheck/base/path.h"
#include "abicheck/base/text.h"

#include <string.h>
#include <strings.h>

const BinaryFormat binary_formats[FORMAT_COUNT] = {
    {FORMAT_ELF, "an ELF library", "SONAME", "soname", "", .marks_copies = true,
     .searches_needed = true, .copies_variables = true, .exports_thread_locals = true,
     .has_versions = true},
    {FORMAT_PE, "a DLL", "DLL name", "dll", "", .ignores_case = true, .has_file_version = true,
     .decorates_names = true},
    {FORMAT_MACHO, "a Mach-O library", "install name", "install_name", "_",
     .is_found_by_name = true, .marks_copies = true, .exports_thread_locals = true},
};

bool same_library_name(const BinaryFormat *format, const char *first, const char *second)
{
    return first && second && (format->ignores_case ? strcasecmp : strcmp)(first, second) == 0;
}

bool serves_as(const BinaryFormat *format, const char *first, const char *second)
{
    return format->has_versions ? same_major(first, second)
                                : same_library_name(format, first, second);
}

/* Where a name's `.so` starts, or NULL. */
static const char *shared_object_ending(const char *name)
{
    for (const char *at = name; (at = strstr(at, ".so")); at++)
        if (!at[strlen(".so")] || at[strlen(".so")] == '.')
            return at;
    return NULL;
}

/* As in `.1.2`, `.0d` or `.6.0.30-rc1`, and not in `.6.hmac` or `.8.gz`. */
static bool is_version(const char *text)
{
    for (const char *dot = text; (dot = strchr(dot, '.')); dot++)
        if (!is_digit(dot[1]))
            return false;
    return true;
}

bool has_library_name(const char *path)
{
    const char *name = path_name(path);
    const char *ending = shared_object_ending(name);
    if (ending)
        return is_version(ending + strlen(".so"));
    ending = strrchr(name, '.');
    return ending && (strcasecmp(ending, ".dll") == 0 || strcasecmp(ending, ".pyd") == 0 ||
                      same_string(ending, ".dylib") || same_string(ending, ".tbd"));
}

const char *library_stem(Arena *arena, const char *name)
{
    const char *ending = shared_object_ending(name);
    if (path_has_extension(name, " .dylib .tbd ")) {
        name = path_name(name);
        ending = strchr(name, '.');
        while (ending < strrchr(name, '.') && !is_digit(ending[1]))
            ending = strchr(ending + 1, '.');
    } else if (!ending) {
        ending = strrchr(name, '.');
    }
    return ending ? arena_substring(arena, name, (size_t)(ending - name)) : name;
}

const char *library_version(const char *name)
{
    const char *ending = shared_object_ending(name);
    return ending ? ending + strlen(".so") : "";
}

bool same_major(const char *first, const char *second)
{
    first = library_version(first);
    second = library_version(second ? second : "");
    size_t length = *first ? 1 + strcspn(first + 1, ".") : 0;
    return length > 1 && strncmp(first, second, length) == 0 &&
           (!second[length] || second[length] == '.');
}

bool is_runtime_library(const char *soname)
{
    static const char *const stems[] = {"libc.so",  "libm.so", "libgcc_s.so", "libstdc++.so",
                                        "ld-linux", "ld64.so", NULL};
    return listed_prefix(soname, stems) != NULL;
}

bool is_standard_library(const char *soname)
{
    static const char *const stems[] = {"libstdc++", "libc++", "libc++abi", "libstdc++-6"};
    const char *name = path_name(soname);
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (starts_with(name, stems[i]) && name[strlen(stems[i])] == '.')
            return true;
    return strncasecmp(name, "msvcp", strlen("msvcp")) == 0;
}
