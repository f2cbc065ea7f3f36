/* What C programmers mean by certain names. Names are split into words at underscores, digits and
 * changes of case. */
#ifndef ABICHECK_COMPARE_NAMING_H
#define ABICHECK_COMPARE_NAMING_H

#include <stdbool.h>

/* Room kept for later: reserved, pad0, __unused. */
bool is_reserved_name(const char *name);

/* A placeholder for a value that is no longer accepted: FOO_REMOVED_3. */
bool is_retired_name(const char *name);

/* The end of an enum: FOO_COUNT, NUM_FOOS, fooLast. */
bool is_counter_name(const char *name);

/* Two real values that only sound like bounds: OP_MIN and OP_MAX, SEEK_SET and SEEK_END. */
bool are_opposite_names(const char *first, const char *last);

/* Expected to change with every release: FOO_VERSION_MINOR, FOO_BUILD_DATE. */
bool is_version_name(const char *name, bool is_string);

/* A header that is not for clients: box_internal.h, private/state.h, box_p.h. */
bool is_internal_path(const char *path);

/* A header in a folder for clients: include/box.h, include/box/shape.h. */
bool is_installed_path(const char *path);

/* Whether one constant could be the other renamed, beyond their sharing the library's prefix. */
bool names_are_related(const char *a, const char *b);

#endif
