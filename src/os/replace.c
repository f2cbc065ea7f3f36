#include "abicheck/os/replace.h"

#include "platform.h"

#include "abicheck/os/path.h"

static bool pour_bytes(const void *source, Sink sink)
{
    const Bytes *bytes = source;
    return sink.put(sink.context, (const char *)bytes->data, bytes->size);
}

bool file_replace(const char *path, const char *data, size_t size, Error *error)
{
    Bytes bytes = {(const unsigned char *)data, size};
    return file_replace_with(path, (Content){pour_bytes, &bytes}, error);
}

bool require_inside(const char *tree, const char *path, Error *error)
{
    Arena arena = {0};
    const char *real_tree = path_resolved(&arena, tree);
    const char *real = path_resolved(&arena, path);
    const char *below = path_below(real_tree, real);
    bool inside = below && !starts_with(below, ".git/") && !strstr(below, "/.git/");
    if (!inside)
        error_set(error, "%s: not written, because it leads to %s, outside the project's tree %s",
                  path, real, real_tree);
    arena_release(&arena);
    return inside;
}

static void make_folders(Arena *arena, const char *folder)
{
    Error ignored;
    if (path_status(folder, &ignored) != PATH_ABSENT)
        return;
    const char *parent = path_parent(arena, folder);
    if (!same_string(parent, folder))
        make_folders(arena, parent);
    make_folder(folder);
}

bool file_replace_inside(const char *tree, const char *path, const char *data, size_t size,
                         Error *error)
{
    if (!require_inside(tree, path, error))
        return false;
    Arena arena = {0};
    const char *real = path_resolved(&arena, path);
    make_folders(&arena, path_parent(&arena, real));
    bool written = file_replace(real, data, size, error);
    arena_release(&arena);
    return written;
}
