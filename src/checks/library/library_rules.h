/* What the families of library rules share. */
#pragma once

#include "abicheck/checks/library/libraries.h"

static inline Location in_library(const Library *library)
{
    return (Location){.file = library->file};
}

/* How the private library's name starts, in the format of `library`. NULL if there is none. */
const char *private_library_prefix(const Manifest *manifest, const Library *library);
void check_soname(const LibraryRules *rules);
void check_export_list(const LibraryRules *rules, const Map *expected, const char *what);
void check_no_private_export(const LibraryRules *rules);
void check_needed_list(const LibraryRules *rules);
void check_forbidden_needed(const LibraryRules *rules, const Strings *patterns);
