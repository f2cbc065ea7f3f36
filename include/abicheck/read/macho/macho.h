/*
 * The libraries of macOS. Each function fills `library` with the first slice, and links the others.
 */
#pragma once

#include "abicheck/model/library.h"
#include "abicheck/os/image.h"

bool read_macho_library(Arena *arena, FileImage *image, Library *library, Error *error);

/* A .tbd file, which lists what a library exports. */
bool starts_text_stub(const char *start, size_t size);
bool read_text_stub(Arena *arena, FileImage *image, Library *library, Error *error);
