/* What a file's place in a package says of it. */
#include "steps.h"

#include <strings.h>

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

bool has_library_name(const char *place)
{
    const char *name = path_name(place);
    const char *ending = shared_object_ending(name);
    if (ending)
        return is_version(ending + strlen(".so"));
    ending = strrchr(name, '.');
    return ending && (strcasecmp(ending, ".dll") == 0 || strcasecmp(ending, ".pyd") == 0);
}

const char *library_stem(Arena *arena, const char *name)
{
    const char *ending = shared_object_ending(name);
    if (!ending)
        ending = strrchr(name, '.');
    return ending ? arena_substring(arena, name, (size_t)(ending - name)) : name;
}

bool lies_below(const char *place, const char *folders)
{
    Arena scratch = {0};
    Strings parts = split_string(&scratch, place, "/");
    bool is_below = false;
    for (size_t i = 0; i + 1 < parts.count; i++)
        is_below |= has_word(folders, parts.items[i]);
    arena_release(&scratch);
    return is_below;
}

bool lies_in_library_folder(const char *place)
{
    Arena scratch = {0};
    const char *folder = path_name(path_parent(&scratch, place));
    bool is_there = has_word(" . lib lib32 lib64 libx32 bin ", folder) || strstr(folder, "-linux-");
    arena_release(&scratch);
    return is_there;
}
