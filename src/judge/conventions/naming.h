/* What C programmers mean by certain names. Names are split into words at underscores, digits and
 * changes of case. */
#pragma once

#include <stdbool.h>

/* Room kept for later: reserved, pad0, __unused. */
bool is_reserved_name(const char *name);

/* A placeholder for a value that is no longer accepted: FOO_REMOVED_3. */
bool is_retired_name(const char *name);

/* A header's own inline function or macro: _box_step, box::detail::step. */
bool is_helper_name(const char *name);
/* Of a C++ name in a namespace such as `detail`. */
bool is_in_internal_scope(const char *name);
