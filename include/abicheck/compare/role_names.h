/* What the name of a member, a parameter or a function says of its role. */
#ifndef ABICHECK_COMPARE_ROLE_NAMES_H
#define ABICHECK_COMPARE_ROLE_NAMES_H

#include <stdbool.h>

/* How many there are: count, n_items, nbufs, len. */
bool is_count_name(const char *name);

/* Whether a count is named for these things: num_ports or port_count for ports. */
bool counts_name(const char *count, const char *things);

/* Where a result goes: out, result, dst. */
bool is_output_name(const char *name);

/* Functions: box_new, box_free, box_init, box_list. */
bool is_creator_name(const char *name);
bool is_destroyer_name(const char *name);
bool is_initializer_name(const char *name);
bool is_lister_name(const char *name);

#endif
