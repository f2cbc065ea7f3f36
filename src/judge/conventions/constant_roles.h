/* What part a constant plays among the others, be it an enumerator or a macro. These are facts:
 * what follows from them is for the judge to say.
 *
 * A name only suggests a part, and the values around it must agree. None of this depends on the
 * order of declarations, which a snapshot of version 1 does not have. Each function takes the name
 * of a constant of the old side, and is false in doubt. */
#pragma once

#include "abicheck/compare/compare.h"

/* It closes its list on the old side, and has moved with the list's end or is gone: FOO_LAST. */
bool is_end_marker(Comparison *comparison, const char *name);

/* For an enumerator of unknown value: it has such a name, and is the last on both sides. */
bool is_last_and_named_as_marker(Comparison *comparison, const char *name);

/* It keeps its bits, and gains only those of new flags: FOO_ALL. */
bool is_widened_mask(Comparison *comparison, const char *name);

/* It says which release this is: FOO_VERSION_MINOR, FOO_BUILD_DATE, or what is made of them. */
bool is_release_stamp(Comparison *comparison, const char *name);

/* A switch for the preprocessor, not a value for the library: FOO_HAVE_ZLIB, _GNU_SOURCE. */
bool is_probe(Comparison *comparison, const char *name);

/* It only holds a number free: FOO_RESERVED_7. */
bool is_placeholder(const char *name);

/* A macro has the same 32 bits with another sign, as `1 << 31` and `1U << 31`. */
bool keeps_its_bits(Comparison *comparison, const char *name);

/* The name under which a constant that is gone lives on, or NULL. */
const char *constant_heir(Comparison *comparison, const char *name);
