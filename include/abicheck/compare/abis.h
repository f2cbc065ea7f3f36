/* Two whole ABIs to typed changes. What a change means is for `judge` to say. */
#pragma once

#include "abicheck/compare/tally.h"

/* One fact. What it is not about is NULL. */
typedef struct Change {
    ChangeKind kind;
    const char *subject;        /* the old name, or that of what is added */
    const char *before, *after; /* values */
    const char *detail;         /* a version, a library, a new name or a number, by the kind */
    Location where;             /* in the new side, unless the subject is gone */
    Location reference;         /* then in the old one */
    bool is_beta;
    Pair *pair;
    const Difference *difference;
    const Entry *entry, *new_entry; /* the first is the old one, or one that is added */
    const Constant *old_macro, *new_macro;
    const InlineCode *code;
    const Type *type;
    const NeededVersion *need;
    const Digest *digest; /* the new side's, unless only the old one has it */
    Pair *digested;       /* the types, if the digest is theirs */
} Change;

typedef VEC(Change) Changes;

/* Which symbols count. */
typedef struct Selection {
    bool (*selects)(const void *context, const Entry *entry);
    const void *context;
    bool declared_only; /* the types of what the old headers did not declare are not compared */
    bool
        is_of_imports; /* --used-by: none of them is a leak, and of the rest only constants count */
} Selection;

typedef struct AbiComparison {
    Arena *arena;
    const Abi *older, *newer;
    const Selection *selection;
    Comparison types;
    Map old_macros, new_macros;
    Map *new_variables; /* by their names in the source; made when it is first asked for */
    Map *new_counts;    /* likewise: a name to the argument counts of its new overloads */
    Map digests[2][DIGEST_KIND_COUNT]; /* of each side: a name to its Digests */
    Changes changes;
    Tally tally;
    size_t same_digests;
    size_t untyped[2];     /* compared symbols of which a side has neither debug info nor headers */
    size_t strays;         /* that `declared_only` has passed over */
    bool has_cxx_by_name;  /* a C++ API was compared without its classes */
    bool has_new_versions; /* the versions of new symbols were looked at */
} AbiComparison;

AbiComparison *compare_abis(Arena *arena, const Abi *older, const Abi *newer,
                            const Selection *selection, const NameHints *hints);
/* A change for each difference, pair by pair. */
void add_type_changes(Comparison *comparison, Changes *changes);

/* Whether an export is C++ that no client can depend on. */
bool is_leak(Arena *arena, const Abi *abi, const Entry *entry);
/* The same for an old one, which a program may import all the same. */
bool is_old_leak(const AbiComparison *abis, const Entry *entry);
/* Whether its type counts while it exists. */
bool is_compared(Arena *arena, const Abi *abi, const Entry *entry);
/* Whether an ABI has headers, and they could have declared this export and did not. */
bool is_stray(const Abi *abi, const Entry *entry);
/* False unless both sides have a library. */
bool soname_differs(const Abi *older, const Abi *newer);
