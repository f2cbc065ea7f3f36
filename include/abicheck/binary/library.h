/* Reads a shared library's tables. The file is mapped, never loaded or run. */
#ifndef ABICHECK_BINARY_LIBRARY_H
#define ABICHECK_BINARY_LIBRARY_H

#include "abicheck/model/library.h"

/* An ELF shared object or a PE DLL. Its names point into the mapping: close it last. */
Library *library_open(Arena *arena, const char *path, Error *error);
void library_close(Library *library);

/* Whether the file starts as a library or an archive does. False if it cannot be read. */
bool looks_like_binary(const char *path);

/* Lower-case hexadecimal. */
const char *library_sha256(Arena *arena, const Library *library);

/* The name itself unless it is a mangled C++ name. */
const char *demangled(Arena *arena, const char *name);

/* What a name belongs to: a C++ name's outermost namespace, as "std::", or a C name's prefix. */
const char *name_family(Arena *arena, const char *name);

#endif
