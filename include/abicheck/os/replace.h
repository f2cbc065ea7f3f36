/* Writing whole files, so that a failure loses nothing. */
#pragma once

#include "abicheck/base/error.h"
#include "abicheck/base/sink.h"

/* Atomic: whatever happens, `path` holds its old or its new content. A link is followed, and the
 * mode is kept. A device or pipe, such as /dev/stdout, is written directly. */
bool file_replace(const char *path, const char *data, size_t size, Error *error);
bool file_replace_with(const char *path, Content content, Error *error);

/* Like `file_replace`, and makes missing folders, but refuses a path that leads out of `tree`. */
bool file_replace_inside(const char *tree, const char *path, const char *data, size_t size,
                         Error *error);
bool require_inside(const char *tree, const char *path, Error *error);

/* Removes the name itself, even if it is a link. A file that is absent is no error. */
bool file_remove(const char *path, Error *error);
