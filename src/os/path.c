#include "abicheck/os/path.h"

#include "abicheck/base/text.h"

#include <dirent.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_absolute(Arena *arena, const char *path)
{
    char folder[PATH_MAX];
    if (path[0] != '/' && getcwd(folder, sizeof folder))
        path = path_join(arena, folder, path);
    char *clean = arena_alloc(arena, strlen(path) + 2);
    size_t length = 0;
    while (*(path += strspn(path, "/"))) {
        size_t part = strcspn(path, "/");
        if (part == 2 && starts_with(path, "..")) {
            while (length && clean[--length] != '/') {
            }
        } else if (part != 1 || *path != '.') {
            clean[length++] = '/';
            memcpy(clean + length, path, part);
            length += part;
        }
        path += part;
    }
    clean[length] = '\0';
    return length ? clean : "/";
}

const char *path_resolved(Arena *arena, const char *path)
{
    char real[PATH_MAX];
    if (realpath(path, real))
        return arena_string(arena, real);
    const char *absolute = path_absolute(arena, path);
    if (strlen(absolute) >= PATH_MAX)
        return absolute;
    /* Without its `missing/..`, the path may exist after all, and be a link. */
    if (realpath(absolute, real))
        return arena_string(arena, real);
    const char *existing = absolute;
    do
        existing = path_parent(arena, existing);
    while (existing[1] && !realpath(existing, real));
    return existing[1] ? path_join(arena, arena_string(arena, real), path_below(existing, absolute))
                       : absolute;
}

const char *path_for_display(Arena *arena, const char *path)
{
    if (path[0] != '/')
        return path;
    const char *here = path_absolute(arena, ".");
    const char *below = path_below(here, path);
    if (below && here[1])
        return below;
    return same_string(here, path) ? "." : path;
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool path_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool list_folder(Arena *arena, const char *folder, Strings *names)
{
    *names = (Strings){0};
    DIR *listing = opendir(folder);
    if (!listing)
        return false;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!same_string(entry->d_name, ".") && !same_string(entry->d_name, ".."))
            vec_push(arena, names, arena_string(arena, entry->d_name));
    closedir(listing);
    strings_sort(names);
    return true;
}
