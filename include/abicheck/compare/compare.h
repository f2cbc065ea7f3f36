/* Two type graphs to typed differences. What a difference means is for the rules to say.
 *
 * Each pair of records, enums, typedefs or function types is compared once, breadth first from the
 * roots, so a difference belongs to one cause and its first path is its shortest. */
#ifndef ABICHECK_COMPARE_COMPARE_H
#define ABICHECK_COMPARE_COMPARE_H

#include "abicheck/model/unit.h"

typedef enum DifferenceKind {
    DIFFERENT_REPRESENTATION, /* width or kind */
    DIFFERENT_SIGN,
    DIFFERENT_EXTENSION, /* the sign of a bit-field or a narrow value, which changes the bits */
    DIFFERENT_C_TYPE,    /* one representation, as long and long long */
    DIFFERENT_GROUPING,  /* the same scalars, as an array on one side and a struct on the other */
    DIFFERENT_POINTEE,   /* void * against another pointer */
    DIFFERENT_HANDLE,    /* another opaque type or enum, both of which exist */
    DIFFERENT_TAG,
    QUALIFIER_ADDED,
    QUALIFIER_REMOVED,
    MEMBER_BECAME_CONST,
    MEMBER_REQUALIFIED,
    DIFFERENT_PARAMETER_COUNT,
    PARAMETER_MOVED,
    BOUND_GREW, /* of a parameter written as an array */
    BOUND_SHRANK,
    DIFFERENT_VARIADICS,
    DIFFERENT_CONVENTION,
    DIFFERENT_PASSING,
    RESULT_GAINED,
    DIFFERENT_SIZE,
    DIFFERENT_ALIGNMENT,
    DIFFERENT_BYTE_ORDER,
    MEMBER_MOVED,
    MEMBER_REMOVED,
    ALTERNATIVE_REMOVED, /* from a union */
    MEMBER_ADDED,
    MEMBER_RENAMED,
    RESERVED_USED,
    ACCESS_NARROWED,
    BASE_REMOVED,
    DIFFERENT_VIRTUAL_BASES,
    VIRTUAL_MOVED,
    VIRTUAL_REMOVED,
    VIRTUAL_ADDED,
    OVERRIDE_ADDED, /* or a new virtual function: the base that would tell is unknown */
    VIRTUAL_BECAME_PURE,
    VIRTUAL_REQUALIFIED,
    BECAME_FINAL,       /* a class or a virtual function */
    DIFFERENT_RECEIVER, /* a method on one side, and static on the other */
    ENUMERATOR_MOVED,
    ENUMERATOR_REMOVED,
    ENUMERATOR_ADDED,
    ENUMERATOR_RENAMED,
    ENUMERATOR_COUNTS_BETA, /* its value comes to depend on the beta macro */
    COUNTER_MOVED,          /* an end marker, in a build or a copy */
    DEFINITION_HIDDEN,
    DEFINITION_SHOWN,
    DEFINITION_ABSENT, /* the build only declares a record */
    OPTIONAL_ABSENT,   /* a member under an undecided #if */
    UNDETERMINED,
    /* These are found by matching names, and belong to no pair. */
    MACRO_CHANGED,
    MACRO_REMOVED,
    MACRO_RENAMED,
    SYMBOL_LOST,
    DIFFERENCE_KIND_COUNT
} DifferenceKind;

/* Whether the two sides would put other bits, or bits in other places, for the same source. */
bool difference_alters_bits(DifferenceKind kind);

typedef struct Difference {
    DifferenceKind kind;
    const char *site;    /* "parameter 2 (n)", "member x"; NULL for the type as a whole */
    const char *subject; /* the member's or enumerator's name, if it is about one */
    const char *before, *after;
    const char *old_type_name, *new_type_name; /* if it comes from a type's renaming; else NULL */
    const Member *old_member, *new_member;     /* a field, enumerator or parameter; may be NULL */
    Location where_before, where_after;
    bool is_beta;
    bool is_at_parameter, is_at_result;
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
    PairList users;
    struct Tally *tally; /* the caller's: what counts this root, if anything does */
    uint32_t stamp;
    bool is_symbol;
    bool is_beta;
    bool layout_follows; /* it changed only because a named type inside it did */
    /* Of records, whether or not a difference says so. */
    bool is_resized, is_realigned;
    bool moves_members; /* other than reserved ones */
    /* Here or below; set by `comparison_run`. */
    bool is_undetermined;
    bool lacks_definition; /* the build only declares a record of the library's own */
} Pair;

typedef enum CompareMode {
    COMPARE_RELEASES, /* two whole ABIs, the older first */
    COMPARE_BUILD,    /* `after` was compiled from `before`, and has only the types in use */
    COMPARE_COPIES, /* declarations of one graph, in which a name means one thing even if unknown */
} CompareMode;

typedef struct Comparison {
    Arena *arena;
    CompareMode mode;
    const TypeGraph *before, *after;
    /* Name to Constant: an enumerator may have been a macro, or become one. May be NULL. */
    const Map *before_macros, *after_macros;
    bool knows_beta_counting; /* `before` could tell each enumerator's `counts_beta` */
    bool knows_purity;        /* both sides could tell each `is_pure` and `is_final` */
    bool owns_standard;       /* this is the standard library, so the inside of `std` counts */

    PairList pairs;
    size_t compared, counting_steps;
    NumberMap pair_index;
    Map names[2], enumerators[2], enums[2];
    NumberMap first_changed; /* an old type to 1 + the index of its first pair with differences */
    struct ValueIndex *values;
    bool indexed;
    bool is_comparing_cells;
    uint32_t stamp;
} Comparison;

/* A function or variable. */
Pair *compare_symbol(Comparison *comparison, const char *name, TypeId before, TypeId after);

/* A type that may be reached by no symbol. An enum's `after` may be NO_TYPE. */
void compare_named_type(Comparison *comparison, TypeId before, TypeId after);

/* Compares everything added so far. Add the symbols and run, then the named types and run again. */
void comparison_run(Comparison *comparison);

/* An enumerator of one side (0 before, 1 after) and its enum, or NULL. */
const Member *comparison_enumerator(Comparison *comparison, int side, const char *name,
                                    TypeId *owner);

/* "struct box", "box_t", or for a nameless type its place: "box_t, member corner". */
const char *pair_title(const Comparison *comparison, const Pair *pair);
const char *pair_subject(const Comparison *comparison, const Pair *pair);

/* "area, parameter 1 (b) -> struct box.corner -> struct point". NULL for a root. */
const char *pair_path(const Comparison *comparison, const Pair *pair);
/* 0 once the counts of one comparison have taken LIMIT_SEARCH_STEPS. */
size_t pair_count_symbols(Comparison *comparison, Pair *pair);

#endif
