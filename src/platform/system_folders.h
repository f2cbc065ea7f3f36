/* Where the loader looks for a library that no run path leads to. */
#pragma once

#include "abicheck/platform/loader_search.h"
#include "abicheck/platform/target.h"

/* An absolute path of the system under test, as a path of this one. */
const char *in_sysroot(const LibrarySearch *search, const char *path);

/* What `$LIB` may stand for, which each distribution decides: "lib64" and its like. */
Strings library_folder_names(Arena *arena, const Target *target);

/* Those of ld.so.conf, then the loader's own. */
Strings system_folders(LibrarySearch *search, const Target *target);
