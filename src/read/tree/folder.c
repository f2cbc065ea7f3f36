#include "abicheck/read/tree/folder.h"

typedef struct FolderWalk {
    Tree *tree;
    const char *top; /* real */
    Map closed;      /* the real paths of folders that are exempt, or have been entered */
    Strings *paths;
    Error *error;
} FolderWalk;

/* `place` is where the folder would be if it were no link. */
static bool should_enter(FolderWalk *walk, const char *real, const char *place)
{
    bool is_link = !same_string(real, place);
    if (is_link && (path_below(walk->top, real) || path_below(real, walk->top)))
        return false;
    return map_add(walk->tree->arena, &walk->closed, real, NULL);
}

static bool walk_folder(FolderWalk *walk, const char *folder, const char *real_folder)
{
    Arena *arena = walk->tree->arena;
    Strings names;
    if (!tree_list(walk->tree, folder, &names, walk->error))
        return false;
    vec_each (name, &names) {
        const char *path = path_join(arena, folder, *name);
        /* What cannot be looked at counts as a file, and fails if it is then read. */
        Error ignored;
        if (tree_status(walk->tree, path, &ignored) != PATH_FOLDER) {
            vec_push(arena, walk->paths, path);
            continue;
        }
        const char *real = tree_real_path(walk->tree, path);
        if (!same_string(*name, ".git") &&
            should_enter(walk, real, path_join(arena, real_folder, *name)) &&
            !walk_folder(walk, path, real))
            return false;
    }
    return true;
}

bool list_files_below(Tree *tree, const char *folder, const Strings *exempt, Strings *paths,
                      Error *error)
{
    FolderWalk walk = {
        .tree = tree, .top = tree_real_path(tree, folder), .paths = paths, .error = error};
    vec_each (relative, exempt)
        map_add(tree->arena, &walk.closed,
                tree_real_path(tree, path_join(tree->arena, folder, *relative)), NULL);
    return !map_add(tree->arena, &walk.closed, walk.top, NULL) ||
           walk_folder(&walk, folder, walk.top);
}
