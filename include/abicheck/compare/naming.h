/* What C programmers mean by certain names. Names are split into words at underscores, digits and
 * changes of case. */
#ifndef ABICHECK_COMPARE_NAMING_H
#define ABICHECK_COMPARE_NAMING_H

#include <stdbool.h>

/* Room kept for later: reserved, pad0, __unused. */
bool is_reserved_name(const char *name);

/* A placeholder for a value that is no longer accepted: FOO_REMOVED_3. */
bool is_retired_name(const char *name);

/* A header that is not for clients: box_internal.h, private/state.h, box_p.h. */
bool is_internal_path(const char *path);

/* A header in a folder for clients: include/box.h, include/box/shape.h. */
bool is_installed_path(const char *path);

#endif
