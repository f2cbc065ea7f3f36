#include "abicheck/os/path.h"

#include "../platform.h"
#include "native.h"

/* As its folder lists the last name of `path`. NULL if it is not there. */
static const char *listed_name(Arena *arena, const char *path)
{
    /* The search would take these for wildcards. No name holds one. */
    if (strpbrk(path, "*?<>\""))
        return NULL;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(to_native_path(arena, path), &entry);
    if (search == INVALID_HANDLE_VALUE)
        return NULL;
    FindClose(search);
    return from_wide(arena, entry.cFileName);
}

/* Paths are compared as strings, with each other and with git's. So `c:/SRC/PROJEC~1` has to become
 * `C:/src/project one`. */
static const char *as_listed(Arena *arena, const char *path)
{
    bool is_server = starts_with(path, "//") && !strchr(path + 2, '/');
    if (is_server || path_is_root(path) || !path_is_absolute(path))
        return path;
    const char *name = listed_name(arena, path);
    return path_join(arena, as_listed(arena, path_parent(arena, path)),
                     name ? name : path_name(path));
}

static const char *full_path(Arena *arena, const char *path)
{
    char *full = from_native_path(arena, to_native_path(arena, path[0] ? path : "."));
    if (ends_with(full, "/") && !path_is_root(full))
        full[strlen(full) - 1] = '\0';
    return full;
}

const char *path_from_user(Arena *arena, const char *path)
{
    const char *plain = from_native_path(arena, to_wide(arena, path));
    /* `C:name` is relative to that drive's working folder, and `\name` to this drive's root. */
    bool has_drive = plain[0] && plain[1] == ':';
    if (has_drive || (plain[0] == '/' && !starts_with(plain, "/dev/")))
        return as_listed(arena, full_path(arena, plain));
    return plain;
}

const char *path_absolute(Arena *arena, const char *path)
{
    /* What the user typed has its drive by now. This is a path of the machine that built a library,
     * such as /usr/include/stdio.h, and has to read as it does there. */
    if (path[0] == '/' && path[1] != '/')
        return full_path(arena, arena_printf(arena, "C:%s", path)) + strlen("C:");
    Arena scratch = {0};
    const char *absolute = arena_string(arena, as_listed(&scratch, full_path(&scratch, path)));
    arena_release(&scratch);
    return absolute;
}

const char *real_path(Arena *arena, const char *path)
{
    HANDLE handle = is_device(path) ? INVALID_HANDLE_VALUE : open_existing(path, 0);
    if (handle == INVALID_HANDLE_VALUE)
        return NULL;
    DWORD count = GetFinalPathNameByHandleW(handle, NULL, 0, 0);
    wchar_t *real = NEW_ARRAY(arena, wchar_t, (size_t)count + 2);
    count = GetFinalPathNameByHandleW(handle, real, count + 1, 0);
    CloseHandle(handle);
    /* Some drivers of RAM disks and shared folders cannot tell. */
    return count ? from_native_path(arena, real) : path_absolute(arena, path);
}

PathStatus path_status(const char *path, Error *error)
{
    if (is_device(path))
        return PATH_SPECIAL;
    BY_HANDLE_FILE_INFORMATION facts;
    if (facts_of(path, &facts))
        return facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? PATH_FOLDER : PATH_FILE;
    DWORD cause = GetLastError();
    if (means_absent(cause))
        return PATH_ABSENT;
    error_set(error, "%s: cannot open: %s", path, cause_of(cause));
    return PATH_UNREADABLE;
}

const char *link_text(Arena *arena, const char *path)
{
    (void)arena;
    (void)path;
    return NULL;
}

static bool find_entry(Arena *arena, const char *path, WIN32_FIND_DATAW *entry)
{
    HANDLE search = FindFirstFileW(to_native_path(arena, path), entry);
    if (search != INVALID_HANDLE_VALUE)
        FindClose(search);
    return search != INVALID_HANDLE_VALUE;
}

/* A link or a junction. Other reparse points are plain files, as in a folder that is synced. */
static bool is_link_entry(const WIN32_FIND_DATAW *entry)
{
    return (entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(entry->dwReserved0);
}

bool path_is_link(const char *path)
{
    Arena arena = {0};
    WIN32_FIND_DATAW entry;
    bool is_link = find_entry(&arena, path, &entry) && is_link_entry(&entry);
    arena_release(&arena);
    return is_link;
}

bool path_is_alias(const char *path)
{
    Arena arena = {0};
    WIN32_FIND_DATAW entry;
    bool is_alias = find_entry(&arena, path, &entry) &&
                    (is_link_entry(&entry) ||
                     !same_string(from_native_path(&arena, entry.cFileName), path_name(path)));
    arena_release(&arena);
    return is_alias;
}

bool path_is_same_file(const char *first, const char *second)
{
    BY_HANDLE_FILE_INFORMATION one;
    BY_HANDLE_FILE_INFORMATION other;
    return facts_of(first, &one) && facts_of(second, &other) &&
           one.dwVolumeSerialNumber == other.dwVolumeSerialNumber &&
           one.nFileIndexHigh == other.nFileIndexHigh && one.nFileIndexLow == other.nFileIndexLow;
}

const char *path_identity(Arena *arena, const char *path)
{
    BY_HANDLE_FILE_INFORMATION facts;
    if (!facts_of(path, &facts) || facts.nNumberOfLinks < 2)
        return path;
    return arena_printf(arena, "%lu:%lu:%lu", facts.dwVolumeSerialNumber, facts.nFileIndexHigh,
                        facts.nFileIndexLow);
}

/* Returns the code that ended the listing. */
static DWORD read_names(Arena *arena, const char *folder, Strings *names)
{
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(to_native_path(arena, path_join(arena, folder, "*")), &entry);
    /* Only a drive's root can be without even a `.`. */
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND ? ERROR_NO_MORE_FILES : GetLastError();
    do {
        const char *name = from_wide(arena, entry.cFileName);
        if (!same_string(name, ".") && !same_string(name, ".."))
            vec_push(arena, names, name);
    } while (FindNextFileW(search, &entry));
    DWORD ending = GetLastError();
    FindClose(search);
    return ending;
}

bool list_folder(Arena *arena, const char *folder, Strings *names, Error *error)
{
    *names = (Strings){0};
    DWORD ending = read_names(arena, folder, names);
    if (ending != ERROR_NO_MORE_FILES) {
        names->count = 0;
        return FAIL(error, "%s: cannot list the folder: %s", folder, cause_of(ending));
    }
    strings_sort(names);
    return true;
}
