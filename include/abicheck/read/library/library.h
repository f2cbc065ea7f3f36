/* Reads a shared library's tables. The file is mapped, never loaded or run. */
#ifndef ABICHECK_READ_LIBRARY_LIBRARY_H
#define ABICHECK_READ_LIBRARY_LIBRARY_H

#include "abicheck/model/library.h"

/* An ELF shared object or a PE DLL. Its names point into the mapping: close it last. */
Library *library_open(Arena *arena, const char *path, Error *error);
void library_close(Library *library);

/* Whether the file starts as a library or an archive does. False if it cannot be read. */
bool looks_like_binary(const char *path);

/* Lower-case hexadecimal. */
const char *library_sha256(Arena *arena, const Library *library);

#endif
