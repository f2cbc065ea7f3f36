#include "abicheck/os/path.h"

#include "../platform.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_from_user(Arena *arena, const char *path)
{
    (void)arena;
    return path;
}

/* It never changes, and a folder of headers asks for it several times a file. */
static const char *working_folder(void)
{
    static _Thread_local char folder[PATH_MAX];
    return folder[0] == '/' || getcwd(folder, sizeof folder) ? folder : ".";
}

const char *path_absolute(Arena *arena, const char *path)
{
    if (path[0] != '/')
        path = path_join(arena, working_folder(), path);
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

const char *real_path(Arena *arena, const char *path)
{
    char real[PATH_MAX];
    return arena_string(arena, realpath(path, real));
}

const char *link_text(Arena *arena, const char *path)
{
    char text[PATH_MAX];
    ssize_t length = readlink(path, text, sizeof text);
    return length > 0 ? arena_substring(arena, text, (size_t)length) : NULL;
}

PathStatus path_status(const char *path, Error *error)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        if (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG)
            return PATH_ABSENT;
        error_set(error, "%s: cannot open: %s", path, strerror(errno));
        return PATH_UNREADABLE;
    }
    if (S_ISREG(status.st_mode))
        return PATH_FILE;
    return S_ISDIR(status.st_mode) ? PATH_FOLDER : PATH_SPECIAL;
}

bool path_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool path_is_alias(const char *path)
{
    return path_is_link(path);
}

bool path_is_same_file(const char *first, const char *second)
{
    struct stat one;
    struct stat other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

const char *path_identity(Arena *arena, const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0 || facts.st_nlink < 2)
        return path;
    return arena_printf(arena, "%ju:%ju", (uintmax_t)facts.st_dev, (uintmax_t)facts.st_ino);
}

/* Returns 0, or the `errno` that ended the listing early. */
static int read_names(Arena *arena, DIR *listing, Strings *names)
{
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(listing);
        if (!entry)
            return errno;
        if (!same_string(entry->d_name, ".") && !same_string(entry->d_name, ".."))
            vec_push(arena, names, arena_string(arena, entry->d_name));
    }
}

bool list_folder(Arena *arena, const char *folder, Strings *names, Error *error)
{
    *names = (Strings){0};
    DIR *listing = opendir(folder);
    int failure = listing ? read_names(arena, listing, names) : errno;
    if (listing)
        closedir(listing);
    if (failure) {
        names->count = 0;
        return FAIL(error, "%s: cannot list the folder: %s", folder, strerror(failure));
    }
    strings_sort(names);
    return true;
}
