/* Where the loader looks for a library that no run path leads to. */
#pragma once

#include "abicheck/platform/loader_search.h"
#include "abicheck/platform/target.h"

/* An absolute path of the system under test, as a path of this one. */
const char *in_sysroot(const LibrarySearch *search, const char *path);

/*
 * What `$LIB` stands for, which each distribution decides: "lib64" or the like. If the system has
 * no C library to tell by, all that it may.
 */
Strings values_of_lib_token(const LibrarySearch *search, const Target *target);

/* The folders in which glibc looks for a library of this folder, in their order. */
const Strings *folder_variants(LibrarySearch *search, const char *folder);

/* Those of the path file that belongs to this loader of musl's. */
Strings musl_folders(const LibrarySearch *search, const char *loader);

/* Those of ld.so.conf, then the loader's own. */
Strings system_folders(LibrarySearch *search, const Target *target);
