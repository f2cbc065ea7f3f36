/* What a commit's patch does to C headers, as far as its lines show. */
#pragma once

#include <stdbool.h>

enum { PATCH_ADDS = 1, PATCH_DELETES = 2 };

/* Whether it adds or deletes a line of code that has the name; 0 if neither. With `or_parameters`,
 * the lines that continue a function's declaration count too. */
unsigned patch_touches(const char *patch, const char *name, bool or_parameters);

/* Whether it changes an #if in a file of this name. A new include guard does not count. */
bool patch_changes_condition(const char *patch, const char *file_name);
bool patch_drops_include(const char *patch);
