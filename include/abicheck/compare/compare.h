/* Two type graphs to typed differences. What a difference means is for `judge` to say.
 *
 * Each pair of records, enums, typedefs or function types is compared once, breadth first from the
 * roots, so a difference belongs to one cause and its first path is its shortest. */
#pragma once

#include "abicheck/compare/change_kind.h"
#include "abicheck/model/type.h"

/* An index into whatever is kept once for each side. */
typedef enum Era { OLD_SIDE, NEW_SIDE } Era;

/* Why two types could not be compared, where their spellings do not show it. */
typedef enum Unknown {
    UNKNOWN_NONE,
    UNKNOWN_NAME_ONLY,
    UNKNOWN_MEMBERS,
    UNKNOWN_MAYBE_PRIVATE, /* its members are unknown, and nothing proves it private */
    UNKNOWN_MEMBERS_ON_ONE_SIDE,
    UNKNOWN_ENUMERATORS_ON_ONE_SIDE,
    UNKNOWN_ARGUMENT_ON_ONE_SIDE, /* of a template */
    UNKNOWN_LAYOUT,
    UNKNOWN_PART,
    UNKNOWN_BASE,
    UNKNOWN_VIRTUALS,
    UNKNOWN_COUNT
} Unknown;

typedef struct Difference {
    ChangeKind kind;
    Unknown unknown;
    const char *site;    /* "parameter 2 (n)", "member x"; NULL for the type as a whole */
    const char *subject; /* the member's or enumerator's name, if it is about one */
    const char *before, *after;
    const char *old_type_name, *new_type_name; /* if it comes from a type's renaming; else NULL */
    const Member *old_member, *new_member;     /* a field, enumerator or parameter; may be NULL */
    Location where_before, where_after;
    bool is_beta;
    bool is_at_parameter, is_at_result;
    bool is_alternative;  /* the new member is in a union */
    bool lies_in_padding; /* the new member does, although the record has no offsets */
    bool was_known;       /* with KNOWN_ON_ONE_SIDE: that is the old side */
} Difference;

/* Where a type stands in the one that holds it. */
typedef struct Site {
    const Member *before, *after;
    enum { SITE_WHOLE, SITE_RESULT, SITE_PARAMETER, SITE_MEMBER } kind;
    uint32_t index;
} Site;

typedef VEC(struct Pair *) PairList;

typedef struct Pair {
    TypeId before, after;
    const char *name;    /* a root's, or the typedef's that led here */
    struct Pair *parent; /* NULL for a root */
    const struct Pair *root;
    Site site; /* in the parent */
    Location where_before, where_after;
    VEC(Difference) differences;
    PairList users;      /* every pair that leads here directly */
    struct Tally *tally; /* the caller's: what counts this root, if anything does */
    uint32_t stamp;      /* of the last search that visited it */
    bool is_symbol;
    bool is_beta;
    bool layout_follows; /* it changed only because a named type inside it did */
    /* Of records, whether or not a difference says so. */
    bool is_resized, is_realigned;
    bool may_be_resized; /* without offsets: new members at its end may or may not fit in padding */
    bool moves_members;  /* other than reserved ones */
    /* Here or below; set by `comparison_run`. */
    bool is_undetermined;
    bool lacks_definition; /* the build only declares a record of the library's own */
} Pair;

typedef enum CompareMode {
    COMPARE_RELEASES, /* two whole ABIs, the older first */
    COMPARE_BUILD,    /* `after` was compiled from `before`, and has only the types in use */
    COMPARE_COPIES, /* declarations of one graph, in which a name means one thing even if unknown */
} CompareMode;

struct Comparison;

/* Guesses from names that help to match old things with new ones. `judge` supplies them. */
typedef struct NameHints {
    bool (*is_spare_member)(const char *name);
    /* Whether a new enumerator with an old one's value may be that one, renamed. */
    bool (*may_be_heir)(const char *older, const char *newer);
    unsigned (*likeness)(const char *first, const char *second); /* 0 if they share no word */
    bool (*is_end_marker)(struct Comparison *comparison, const char *name);
    /* The name under which a constant that is gone lives on, or NULL. */
    const char *(*heir_of_constant)(struct Comparison *comparison, const char *name);
} NameHints;

typedef struct Comparison {
    Arena *arena;
    CompareMode mode;
    const NameHints *hints;
    const TypeGraph *before, *after;
    /* Name to Constant: an enumerator may have been a macro, or become one. May be NULL. */
    const Map *before_macros, *after_macros;
    Map resolved[2];          /* the keys of each side's `Abi.resolved` */
    bool knows_beta_counting; /* `before` could tell each enumerator's `counts_beta` */
    bool knows_purity;        /* both sides could tell each `is_pure` and `is_final` */
    /* Both sides have debug info and all their includes. What that does not describe, the library
     * does not use, and to compare it as it is written leaves nothing out. */
    bool has_all_evidence;
    bool knows_details;    /* both sides have FACT_CXX_DETAILS */
    bool has_like_classes; /* both have their classes from debug info, or neither */
    bool owns_standard;    /* this is the standard library, so the inside of `std` counts */

    /* The caller sets the fields above. These are the comparison's own. */
    PairList pairs;
    size_t compared;       /* the pairs before this index are done */
    size_t counting_steps; /* spent in `pair_users` */
    PairList first_pairs;  /* by the old type */
    NumberMap later_pairs; /* both types to 1 + the index of any other pair */
    PairList differing;    /* those that have, or had, a difference */
    Map names[2], enumerators[2];
    Map *default_branches;     /* see `branch_without_macro` */
    Map switched;              /* the name of a type that now depends on a macro, to that macro */
    NumberMap first_changed;   /* an old type to 1 + the index of its first pair with differences */
    struct ValueIndex *values; /* the hints' own */
    bool indexed;
    bool is_settled; /* no pair, user or difference has been added since the last run */
    bool is_comparing_cells;
    uint32_t stamp;
} Comparison;

/* A function or variable. */
Pair *compare_symbol(Comparison *comparison, const char *name, TypeId before, TypeId after);

/* A type that may be reached by no symbol. An enum's `after` may be NO_TYPE. */
void compare_named_type(Comparison *comparison, TypeId before, TypeId after);

/* Compares everything added so far. Add the symbols and run, then the named types and run again. */
void comparison_run(Comparison *comparison);

typedef struct Enumerator {
    const Member *member; /* NULL if there is none */
    TypeId owner;
} Enumerator;

/* The first of that name. */
Enumerator comparison_enumerator(Comparison *comparison, Era side, const char *name);
/* The new enumerator of an old one's name. Two headers, or two branches of an undecided #if, may
 * each have one, and then one of the same value comes first. */
Enumerator comparison_namesake(Comparison *comparison, const Member *older);

/* "struct box", "box_t", or for a nameless type its place: "box_t, member corner". */
const char *pair_title(const Comparison *comparison, const Pair *pair);
const char *pair_subject(const Comparison *comparison, const Pair *pair);

/* "area, parameter 1 (b) -> struct box.corner -> struct point". NULL for a root. */
const char *pair_path(const Comparison *comparison, const Pair *pair);
/* The pair, and all that lead to it. Empty once such searches have taken LIMIT_SEARCH_STEPS. */
PairList pair_users(Comparison *comparison, Arena *arena, Pair *pair);
/* 0 once the counts of one comparison have taken LIMIT_SEARCH_STEPS. */
size_t pair_count_symbols(Comparison *comparison, Pair *pair);
