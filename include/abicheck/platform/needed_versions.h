/*
 * The symbol versions that a library needs of others. They form families, such as GLIBC_2.17 and
 * GLIBC_2.28, and a system that has one version has the earlier ones too.
 */
#pragma once

#include "abicheck/model/library.h"

/* In the order of the library's table. */
NeededVersions needed_versions_of(Arena *arena, const Library *library);

/* The latest of each family, unless every system has it. Sorted. */
NeededVersions latest_needed_versions(Arena *arena, const Library *library);

/* A version without a number, such as GLIBC_PRIVATE, is a family of its own. */
bool are_of_one_family(const char *first, const char *second);

/* For two of one family. */
bool is_later_version(const char *version, const char *than);

bool has_version_number(const char *version);
