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

/* A stamp whose name says "version", and whose value rises. */
bool is_rising_version(Comparison *comparison, const char *name);
/* Of a stamp: the part that a library would hold its clients to, such as the 1 of "1.2.11". */
bool changes_leading_part(Comparison *comparison, const char *name);
/* A switch for the preprocessor, not a value for the library: FOO_HAVE_ZLIB, _GNU_SOURCE. It is 0
 * or 1, unless the headers' own #if tests it. */
bool is_probe(Comparison *comparison, const char *name, bool is_tested);

/* It only holds a number free: FOO_RESERVED_7. */
bool is_placeholder(const char *name);

/* A macro has the same 32 bits with another sign, as `1 << 31` and `1U << 31`. */
bool keeps_its_bits(Comparison *comparison, const char *name);

/* The name under which a constant that is gone lives on, or NULL. */
const char *constant_heir(Comparison *comparison, const char *name);

/*
 * Whether a new enumerator with an old one's value may be that one: no counter or placeholder is.
 */
bool may_be_heir(const char *older, const char *newer);
/* How much of their words two names share, in percent. */
unsigned likeness_of_names(const char *first, const char *second);
/* Whether they share a word beyond the start that a whole family has. */
bool are_akin(const char *first, const char *second);
bool is_named_as_marker(const char *name);

/* What becomes of the constant that has a struct's own version, as BOX_OPTS_VERSION does. */
typedef enum VersionFate { VERSION_NOT_NAMED, VERSION_STAYS, VERSION_RISES } VersionFate;
VersionFate fate_of_struct_version(Comparison *comparison, const Strings *type_names);
/* Whether a new constant of one bit is named for a member. */
bool gains_flag_for(Comparison *comparison, const char *member);

/* Whether a macro is named like BOX_USE_ZLIB, and whether a missing include of the library with the
 * function `symbol` may set it. */
bool is_named_as_choice(const char *macro);
bool may_record_choice(const char *include, const char *macro, const char *symbol);
