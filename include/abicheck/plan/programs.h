/* A program, with all that the loader would load for it. */
#pragma once

#include "abicheck/platform/loader_search.h"

typedef struct Program {
    const char *path;     /* as it was given */
    Dependencies objects; /* itself first; empty for a script */
    Dependency interpreter;
} Program;

/* Refuses a folder that is not there, since all would then be found elsewhere or nowhere. */
bool start_program_search(Arena *arena, Strings lib_dirs, const char *sysroot,
                          LibrarySearch *search, Error *error);

/* A shared library, such as a plugin, counts as a program too. A PE file has no object but itself.
 */
bool load_program(LibrarySearch *search, const char *path, Program *program, Error *error);
