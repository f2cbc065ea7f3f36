/* Finds a project's source root. */
#ifndef ABICHECK_LOAD_ROOT_H
#define ABICHECK_LOAD_ROOT_H

#include "abicheck/read/manifest/manifest.h"

/* From the working folder; NULL if it is not in or above the project. */
const char *find_source_root(Arena *arena, const Manifest *manifest);

const char *repository_root_of(Arena *arena, const Manifest *manifest, const char *source_root);

#endif
