/* A repository's objects, from one `git cat-file --batch` for the whole run. Each is read once and
 * never changes, so all threads share them. */
#pragma once

#include "abicheck/base/map.h"
#include "abicheck/base/source_file.h"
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

/* Whether a file of the work tree has the very bytes of this blob. That is quicker to tell than to
 * have git unpack it. */
bool git_blob_is(const char *work_tree, const char *id, const SourceFile *file);
