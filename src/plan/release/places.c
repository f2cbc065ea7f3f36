/* What a file's place in a package says of it. */
#include "steps.h"

#include <string.h>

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
