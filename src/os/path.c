#include "abicheck/os/path.h"

#include "platform.h"

enum { LONGEST_PATH = 4096, MOST_LINKS = 40 };

const char *path_resolved(Arena *arena, const char *path)
{
    const char *real = real_path(arena, path);
    if (real)
        return real;
    const char *absolute = path_absolute(arena, path);
    if (strlen(absolute) >= LONGEST_PATH)
        return absolute;
    /* Without its `missing/..`, the path may exist after all, and be a link. */
    real = real_path(arena, absolute);
    if (real)
        return real;
    for (const char *above = path_parent(arena, absolute); !path_is_root(above);
         above = path_parent(arena, above)) {
        real = real_path(arena, above);
        if (real)
            return path_join(arena, real, path_below(above, absolute));
    }
    return absolute;
}

const char *path_resolved_below(Arena *arena, const char *root, const char *path)
{
    const char *done = root;
    const char *rest = path + strlen(root);
    for (int links = 0; *(rest += strspn(rest, "/"));) {
        const char *name = arena_substring(arena, rest, strcspn(rest, "/"));
        rest += strlen(name);
        if (same_string(name, "..") && !same_string(done, root))
            done = path_parent(arena, done);
        if (same_string(name, "..") || same_string(name, "."))
            continue;
        const char *next = path_join(arena, done, name);
        const char *target = link_text(arena, next);
        if (!target) {
            done = next;
            continue;
        }
        if (++links > MOST_LINKS)
            return NULL;
        rest = arena_printf(arena, "%s%s", target, rest);
        done = target[0] == '/' ? root : done;
    }
    return done;
}

const char *path_for_display(Arena *arena, const char *path)
{
    if (!path_is_absolute(path))
        return path;
    const char *here = path_absolute(arena, ".");
    const char *below = path_below(here, path);
    if (below && !path_is_root(here))
        return below;
    return same_string(here, path) ? "." : path;
}

bool path_exists(const char *path)
{
    Error ignored;
    PathStatus status = path_status(path, &ignored);
    return status != PATH_ABSENT && status != PATH_UNREADABLE;
}

bool path_is_folder(const char *path)
{
    Error ignored;
    return path_status(path, &ignored) == PATH_FOLDER;
}

bool path_is_file(const char *path)
{
    Error ignored;
    return path_status(path, &ignored) == PATH_FILE;
}
