#include "abicheck/base/path.h"

#include "abicheck/base/text.h"

/* 0 for a relative path. */
static size_t root_length(const char *path)
{
    if (path[0] >= 'A' && path[0] <= 'Z' && starts_with(path + 1, ":/"))
        return strlen("C:/");
    return path[0] == '/' ? 1 : 0;
}

bool path_is_absolute(const char *path)
{
    return root_length(path) > 0;
}

bool path_is_root(const char *path)
{
    return path[0] && !path[root_length(path)];
}

const char *path_join(Arena *arena, const char *folder, const char *name)
{
    if (path_is_absolute(name) || !folder[0] || same_string(folder, "."))
        return name;
    return arena_concat(arena, folder, ends_with(folder, "/") ? "" : "/", name);
}

const char *path_parent(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    size_t length = (size_t)(slash - path);
    return arena_substring(arena, path, length < root_length(path) ? root_length(path) : length);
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
    size_t length = path_is_root(folder) ? strlen(folder) - 1 : strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

bool path_is_within(const char *folder, const char *path)
{
    return same_string(folder, path) || path_below(folder, path);
}

const char *path_after_dots(const char *path)
{
    while (starts_with(path, "./") || starts_with(path, "../"))
        path = strchr(path, '/') + 1;
    return path;
}
