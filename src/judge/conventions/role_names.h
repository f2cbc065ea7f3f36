/*
 * What the name of a member, a parameter, a function or a type says of its role. Names are split
 * into words at underscores, digits and changes of case.
 */
#pragma once

#include "abicheck/base/map.h"
#include "abicheck/base/words.h"

bool words_contain(const Words *words, const char *word);
/* Whether each word of `part` is among `words`. */
bool words_contain_all(const Words *words, const Words *part);

/* How many there are: count, n_items, nbufs, len. */
bool is_count_name(const char *name);

bool is_one_word(const char *name);

/* Whether a count is named for these things: num_ports or port_count for ports. */
bool counts_name(const char *count, const char *things);

/* Where a result goes: out, result, dst. */
bool is_output_name(const char *name);

/* Several things: ports; port_list. False for NULL. */
bool is_plural(const char *name);
bool is_list_name(const char *name);

/* One value of it is several things: net_stats_t, but not net_port_s. */
bool is_plural_type(const char *type_name);

/* Of a type `struct net_port_s`, whose noun is port: port_init. */
bool mentions_type(const char *name, const char *type_name);

/* Whether the first words are the same, as a library's names have it. */
bool share_prefix(const char *first, const char *second);

/* Functions: box_new, box_free, box_init. */
bool is_creator_name(const char *name);
bool is_destroyer_name(const char *name);
bool is_initializer_name(const char *name);

/* A function that would write a whole `struct box_stats`: box_get_stats, box_stats_default. */
bool is_filler_name(const char *name, const char *type_name);

/* The same for a type and for what initializes it: box_opts_t, BOX_OPTS_INIT. */
const char *initialized_name(Arena *arena, const char *name);

/* Room kept for later: reserved, pad0, __unused. */
bool is_reserved_name(const char *name);

/* A placeholder for a value that is no longer accepted: FOO_REMOVED_3. */
bool is_retired_name(const char *name);

/* A header's own inline function or macro: _box_step, box::detail::step. */
bool is_helper_name(const char *name);
/* Of a C++ name in a namespace such as `detail`. */
bool is_in_internal_scope(const char *name);
/* A member that is room for later: reserved or pad0, but not bytes_reserved. */
bool is_spare_name(const char *name);

typedef enum SizeName {
    SIZE_NOT_NAMED,
    SIZE_PLAIN,    /* size, dwSize */
    SIZE_TERSE,    /* sz */
    SIZE_OF_STRUCT /* struct_size, cbSize */
} SizeName;

SizeName size_name_of(const char *name);

/* A member that a size would measure: data, buf. */
bool is_payload_name(const char *name);

/* A type that is a bundle of settings or callbacks: box_opts, BoxConfig. */
bool is_options_name(const char *type_name);

/* A first member that says which members there are. */
typedef enum GuideName {
    GUIDE_NOT_NAMED,
    GUIDE_PLAIN,    /* version, flags: it may well be a value like the rest */
    GUIDE_OF_STRUCT /* struct_version, field_mask */
} GuideName;
GuideName version_name_of(const char *name);
GuideName mask_name_of(const char *name);
/* A type that describes something: box_info, BoxDesc. */
bool is_description_name(const char *type_name);
/* private_mode, but not private_key, and not the client's private_data. */
bool is_private_member_name(const char *name);
/* A type or a symbol version: box_internal_state, BOX_PRIVATE. */
bool is_internal_name(const char *name);
/* A `void *` that the library only hands back: user_data, cookie. */
bool is_clients_own_name(const char *name);
/* A function may say how many of a type there are: box_mode_count for `struct mode`. */
void note_counted_noun(Arena *arena, Map *nouns, const char *function);
bool is_counted_type(const Map *nouns, const char *type_name);
/* Whether a constant's name has all that a type's or a member's has. */
bool has_words_of(const char *name, const char *part);
