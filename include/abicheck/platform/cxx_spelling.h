/* The names of C++ types, which each compiler and the demangler spell in a way of their own. */
#pragma once

#include "abicheck/base/vec.h"

/* `Box<long unsigned int, char const*, 4UL >` as `Box<unsigned long, const char *, 4>`. Returns
 * `name` itself if it has no template arguments. */
const char *plain_cxx_name(Arena *arena, const char *name);

/* The end of `name` after its last scope: `Box<a::b>` of `kit::Box<a::b>`. */
const char *unscoped_name(const char *name);

/* The length of what stands before that, without the `::`. */
size_t scope_length(const char *name);

/* Whether two names are equal but for their template arguments. */
bool same_template(const char *first, const char *second);

/* The types in a name that are neither builtin nor standard: `kit::Box<int>` in
 * `std::map<int, const kit::Box<int> *>`. The second returns the name with those cut out. */
Strings own_names_in(Arena *arena, const char *name);
const char *without_own_names(Arena *arena, const char *name);

/* Of a type in `std` or one of its helper namespaces. False for NULL. */
bool is_standard_name(const char *name);
