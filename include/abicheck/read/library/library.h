/* Reads a shared library's tables. The file is never loaded or run. */
#pragma once

#include "abicheck/model/library.h"

/* A library or a program in any format that we read, or a text stub. Of a universal file it is the
 * first slice. The result belongs to the arena, and stays valid whatever becomes of the file. */
Library *library_open(Arena *arena, const char *path, Error *error);

/* For a needed library, which many others may need too. It is read once, and stays. */
const Library *library_open_shared(const char *path, Error *error);

/* Whether the file starts as a library or an archive does. False if it cannot be read. */
bool looks_like_binary(const char *path);

/* Whether it is the text that a linker reads in place of a library. */
bool is_linker_script(const char *path);

/* Of what it loads and binds, in lower-case hexadecimal. Fails if the file has changed since it was
 * opened. */
const char *library_sha256(Arena *arena, const Library *library, Error *error);

/* Whether it is a library in a format that we know of and do not read. */
bool is_foreign_library(const char *path);
/* Whether a file's first bytes are those of such a library, or of an ELF file. */
bool starts_like_library(const char *start, size_t size);
