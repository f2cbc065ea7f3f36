/* Makes the mechanical copies follow the public header, by the smallest edits to their text. */
#pragma once

#include "abicheck/checks/split/artifacts.h"

typedef struct Edit {
    Span span; /* empty for an insertion */
    const char *text;
    size_t order;
} Edit;

typedef struct FileChange {
    const SourceFile *file;
    const char *path;
    const char *tree; /* that the file must lie in */
    VEC(Edit) edits;  /* in order, and without overlap */
} FileChange;
typedef VEC(FileChange) FileChanges;

/* Never for a public header, a list, a generated file, a file that is not checked out, or a stub
 * with logic of its own. `findings` say which signatures are wrong, on any target. */
FileChanges plan_fixes(Arena *arena, const Sources *sources, const Report *findings);

/* The whole file, with its edits made. */
Text changed_text(Arena *arena, const FileChange *change);

/* For `git apply`, run in the work tree or, without one, in `root`. */
void write_patch(Text *patch, const FileChange *change, const char *root);
