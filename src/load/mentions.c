#include "abicheck/load/mentions.h"

#include "abicheck/read/c/mentions.h"

bool load_mentions(Loader *loader, const char *path, const Strings *patterns, Remarks *mentions,
                   Error *error)
{
    Arena scratch = {0};
    Remarks found = {0};
    const SourceFile *file = tree_read(&(Tree){.arena = &scratch}, path, error);
    bool was_read = file && find_mentions(&scratch, file, patterns, true, &found, error);
    vec_append(loader->arena, mentions, &found);
    if (found.count)
        arena_adopt(loader->arena, &scratch);
    arena_release(&scratch);
    return was_read;
}
