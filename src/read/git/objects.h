/* A repository's objects, from one `git cat-file --batch` for the whole run. Each is read once and
 * never changes, so all threads share them. */
#pragma once

#include "abicheck/base/map.h"
#include "abicheck/base/text.h"

enum { MODE_FOLDER = 0040000, MODE_LINK = 0120000, MODE_SUBMODULE = 0160000 };

typedef struct GitEntry {
    unsigned long mode;
    const char *object;
} GitEntry;

typedef struct GitObject {
    Text content;
    Map entries; /* of a folder: a name to its GitEntry */
} GitObject;

/* `name` is an ID, or anything else that git resolves. NULL if git has no such object, or it is
 * larger than a text may be. */
const GitObject *git_object(const char *work_tree, const char *name);

/* Spares `git_object` the question to git, if the file at `path` has the very bytes of this blob.
 */
void git_seek_blob_on_disk(const char *work_tree, const char *id, const char *path);
