#include "abicheck/base/path.h"

#include "abicheck/base/text.h"

const char *path_join(Arena *arena, const char *folder, const char *name)
{
    if (name[0] == '/' || !folder[0] || same_string(folder, "."))
        return name;
    return arena_printf(arena, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
}

const char *path_parent(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : arena_substring(arena, path, (size_t)(slash - path));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_has_extension(const char *path, const char *extensions)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot && has_word(extensions, dot);
}

const char *path_below(const char *folder, const char *path)
{
    size_t length = same_string(folder, "/") ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}
