/* Finds a wrapper, its private library and its plugins in a build or install tree. */
#pragma once

#include "abicheck/read/manifest/manifest.h"

typedef struct LibraryPair {
    const char *wrapper, *private_library;
    Strings plugins;
    bool are_dlls;
    const char *fault; /* why there is no pair; then the paths are NULL */
} LibraryPair;

/* For each library the first folder with a match decides. Links do not count. */
LibraryPair find_library_pair(Arena *arena, const Manifest *manifest, const Strings *folders);

/* Where an installed test would look: lib* and bin near the running program. */
Strings default_library_folders(Arena *arena);

/* The folder that the running program is in. */
const char *program_folder(Arena *arena);
