#include "abicheck/read/tree/tree.h"

#include "abicheck/model/file_kinds.h"
#include "abicheck/os/file.h"

#include <string.h>

/*
 * `path_resolved`, but each folder is resolved only once. Following every link of every path would
 * take most of the time on a folder of headers.
 */
static const char *resolved_on_disk(Tree *tree, const char *path)
{
    enum { LONGEST_PATH = 4096 };
    Arena *arena = tree->arena;
    const char *name = path_name(path);
    if (!name[0] || path_is_root(path) || strlen(path) > LONGEST_PATH || has_word(" . .. ", name) ||
        path_is_alias(path))
        return path_resolved(arena, path);
    const char *folder = path_parent(arena, path);
    const char *real = map_get(&tree->real_folders, folder);
    if (!real) {
        /* A search for an include tries many folders that do not exist. */
        real = path_exists(folder) ? path_resolved(arena, folder) : resolved_on_disk(tree, folder);
        map_put(arena, &tree->real_folders, folder, real);
    }
    return path_join(arena, real, name);
}

/* Where a path leads in the revision. A link on the disk that git does not know, as a build folder
 * has, can lead back into it. */
static bool find_in_revision(Tree *tree, const char *path, GitPlace *place, Error *error)
{
    Arena *arena = tree->arena;
    const char *start = path_is_absolute(path) ? "/" : path_absolute(arena, ".");
    if (!git_tree_find(tree->revision, path_join(arena, start, path), place, error))
        return false;
    if (place->kind == GIT_FILE || place->kind == GIT_FOLDER)
        return true;
    const char *real = resolved_on_disk(tree, place->path);
    if (same_string(real, place->path) ||
        (place->kind == GIT_ABSENT && git_tracks(arena, place->path)))
        return true;
    return git_tree_find(tree->revision, real, place, error);
}

static bool find_left_out(Tree *tree, const char *path, GitPlace *place, Error *error)
{
    GitPlace tracked;
    if (!git_tree_find(tree->head, path_absolute(tree->arena, path), &tracked, error))
        return false;
    if ((tracked.kind == GIT_FILE || tracked.kind == GIT_FOLDER) &&
        git_leaves_out(tree->head, tracked.path))
        *place = tracked;
    return true;
}

/* What is on the disk is GIT_OUTSIDE, unless there is a revision. */
static bool locate(Tree *tree, const char *path, GitPlace *place, Error *error)
{
    *place = (GitPlace){.kind = GIT_OUTSIDE, .path = path};
    if (tree->head && !path_exists(path))
        return find_left_out(tree, path, place, error);
    return !tree->revision || find_in_revision(tree, path, place, error);
}

static const char *real_path_of(Tree *tree, const GitPlace *place)
{
    if (tree->is_closed || place->kind != GIT_OUTSIDE)
        return path_absolute(tree->arena, place->path);
    return resolved_on_disk(tree, place->path);
}

static PathStatus status_of(Tree *tree, const GitPlace *place, Error *error)
{
    if (tree->has_overlay && map_has(&tree->files, real_path_of(tree, place)))
        return PATH_FILE;
    if (tree->is_closed)
        return PATH_ABSENT;
    switch (place->kind) {
    case GIT_ABSENT:
        return PATH_ABSENT;
    case GIT_FILE:
        return PATH_FILE;
    case GIT_FOLDER:
        return PATH_FOLDER;
    default:
        return path_status(place->path, error);
    }
}

PathStatus tree_status(Tree *tree, const char *path, Error *error)
{
    GitPlace place;
    return locate(tree, path, &place, error) ? status_of(tree, &place, error) : PATH_UNREADABLE;
}

/* Whether the path is outside the revision's work tree, and does not lead into it on the disk. */
static bool lies_outside_revision(const Tree *tree, Tree *disk, const char *path)
{
    if (!disk || !tree->revision || !path_is_absolute(path))
        return false;
    const char *top = git_tree_folder(tree->revision);
    return !path_is_within(top, path) && !path_is_within(top, tree_real_path(disk, path));
}

const char *tree_real_path(Tree *tree, const char *path)
{
    const char *real = map_get(&tree->real_paths, path);
    if (real)
        return real;
    if (lies_outside_revision(tree, tree->lender, path))
        return tree_real_path(tree->lender, path);
    GitPlace place;
    path = arena_string(tree->arena, path);
    real = locate(tree, path, &place, &(Error){0}) ? real_path_of(tree, &place)
                                                   : path_absolute(tree->arena, path);
    map_put(tree->arena, &tree->real_paths, path, real);
    return real;
}

static bool add_left_out(Tree *tree, const char *folder, Strings *names, Error *error)
{
    GitPlace place;
    Strings tracked = {0};
    if (!git_tree_find(tree->head, path_absolute(tree->arena, folder), &place, error) ||
        (place.kind == GIT_FOLDER && !git_list(&place, &tracked, error)))
        return false;
    vec_each (name, &tracked) {
        const char *path = path_join(tree->arena, place.path, *name);
        if (!path_exists(path) && git_leaves_out(tree->head, path))
            vec_push(tree->arena, names, *name);
    }
    strings_sort(names);
    return true;
}

bool tree_list(Tree *tree, const char *folder, Strings *names, Error *error)
{
    GitPlace place;
    if (!locate(tree, folder, &place, error))
        return false;
    if (place.kind == GIT_OUTSIDE)
        return list_folder(tree->arena, place.path, names, error) &&
               (!tree->head || add_left_out(tree, folder, names, error));
    return place.kind == GIT_FOLDER ? git_list(&place, names, error)
                                    : FAIL(error, "%s: the revision has no such folder", folder);
}

/* NULL unless the disk has such a file, and nothing stands in for it. */
static const SourceFile *file_of_today(Tree *today, const char *real)
{
    if (!today || today->has_overlay)
        return NULL;
    SourceFile *file = map_get(&today->files, real);
    if (file)
        return file->revision ? NULL : file;
    real = arena_string(today->arena, real);
    file = source_file_read(today->arena, real, &(Error){0});
    if (file) {
        file->real_path = real;
        map_put(today->arena, &today->read_early, real, file);
    }
    return file;
}

static SourceFile *read_place(Tree *tree, const GitPlace *place, const char *shown_as, Error *error)
{
    const char *real = real_path_of(tree, place);
    SourceFile *file = map_get(&tree->files, real);
    if (file)
        return file;
    if (place->kind == GIT_FILE)
        file = git_read(place, file_of_today(tree->today, real), error);
    else if (map_has(&tree->read_early, real))
        file = map_get(&tree->read_early, real);
    else if (place->kind == GIT_OUTSIDE && !tree->is_closed)
        file = source_file_read(tree->arena, tree->revision ? place->path : shown_as, error);
    else
        error_set(error, "%s: the revision has no such file", shown_as);
    if (!file)
        return NULL;
    file->path = shown_as;
    file->real_path = real;
    map_put(tree->arena, &tree->files, real, file);
    return file;
}

SourceFile *tree_read(Tree *tree, const char *path, Error *error)
{
    GitPlace place;
    SourceFile *file =
        locate(tree, path, &place, error) ? read_place(tree, &place, path, error) : NULL;
    if (file)
        map_add(tree->arena, &tree->asked, path, file);
    return file;
}

static void borrow_if_generated(Tree *tree, GitPlace *place)
{
    Arena *arena = tree->arena;
    if (!path_is_file(place->path) || git_tracks(arena, place->path))
        return;
    place->kind = GIT_OUTSIDE;
    if (!map_has(&tree->files, real_path_of(tree, place)))
        vec_push(arena, &tree->borrowed, path_for_display(arena, real_path_of(tree, place)));
}

/* Each tree has its own SourceFile, since a reading marks the public ones. They share the text. */
static SourceFile *include_from_lender(Tree *tree, const char *path, Error *error)
{
    Tree *lender = tree->lender;
    const SourceFile *lent = tree_include(
        lender, map_has(&lender->asked, path) ? path : arena_string(lender->arena, path), error);
    if (lent && !map_has(&tree->files, lent->real_path))
        map_put(tree->arena, &tree->files, lent->real_path,
                arena_clone(tree->arena, lent, sizeof *lent));
    return lent ? map_get(&tree->files, lent->real_path) : NULL;
}

static SourceFile *include_own(Tree *tree, const char *path, Error *error)
{
    GitPlace place;
    if (!locate(tree, path, &place, error))
        return NULL;
    if (place.kind == GIT_ABSENT)
        borrow_if_generated(tree, &place);
    PathStatus status = status_of(tree, &place, error);
    if (status != PATH_FILE && status != PATH_SPECIAL)
        return NULL;
    const char *plain = strstr(path, "./") ? real_path_of(tree, &place) : path;
    return read_place(tree, &place, path_for_display(tree->arena, plain), error);
}

SourceFile *tree_include(Tree *tree, const char *path, Error *error)
{
    if (!tree->has_overlay && map_has(&tree->asked, path))
        return map_get(&tree->asked, path);
    SourceFile *file = lies_outside_revision(tree, tree->lender, path)
                           ? include_from_lender(tree, path, error)
                           : include_own(tree, path, error);
    if (!error_is_set(error))
        map_add(tree->arena, &tree->asked, path, file);
    return file;
}

static bool lies_in_any(Tree *tree, const Strings *folders, const char *path, bool is_real)
{
    vec_each (folder, folders)
        if (path_below(is_real ? tree_real_path(tree, *folder) : *folder, path))
            return true;
    return false;
}

bool tree_confines(Tree *tree, const Strings *folders, const char *path)
{
    const char *named = path_absolute(tree->arena, path);
    const char *real = tree_real_path(tree, path);
    const char *ending = strrchr(path_name(named), '.');
    if (strstr(real, "/.git/"))
        return false;
    bool is_plain = same_string(named, real) ||
                    (ending && ends_with(real, ending) && header_kind(real) != NOT_A_HEADER);
    return (is_plain && lies_in_any(tree, folders, named, false)) ||
           lies_in_any(tree, folders, real, true);
}

bool tree_agrees_with(Tree *tree, Tree *other)
{
    Error error = {0};
    map_each (entry, &tree->asked) {
        if (lies_outside_revision(other, tree, entry->key))
            continue;
        const SourceFile *own = entry->value;
        if (!own && tree_status(other, entry->key, &error) == PATH_FILE)
            return false;
        const SourceFile *twin = own ? tree_include(other, entry->key, &error) : NULL;
        if (own && (!twin || !same_string(twin->text, own->text)))
            return false;
    }
    return !error_is_set(&error);
}

void tree_put(Tree *tree, SourceFile *file)
{
    tree->has_overlay = true;
    file->real_path = tree_real_path(tree, file->path);
    map_put(tree->arena, &tree->files, file->real_path, file);
}

Tree *tree_clone(Arena *arena, const Tree *tree)
{
    Tree *clone = NEW(arena, Tree);
    *clone = (Tree){.arena = arena, .has_overlay = tree->has_overlay};
    map_each (entry, &tree->files)
        map_put(arena, &clone->files, entry->key,
                arena_clone(arena, entry->value, sizeof(SourceFile)));
    return clone;
}
