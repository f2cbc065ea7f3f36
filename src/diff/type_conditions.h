/* The conditions of the judge's rows on types. Each takes a change that has a pair. */
#ifndef ABICHECK_DIFF_TYPE_CONDITIONS_H
#define ABICHECK_DIFF_TYPE_CONDITIONS_H

#include "judge.h"

/* What the conditions have worked out so far. Start with zeroes. */
typedef struct TypeMemory {
    PairList *pairs_by_type; /* by the old type */
    uint8_t *room_by_type;
    const Pair *last_summed; /* the next two are about it */
    bool breaks_a_member, displaces_a_member;
} TypeMemory;

/* A new member that does not fit is the cause of a break, and not good news beside it. */
bool fits_in_padding(struct AbiRules *rules, const Change *change);

/* A struct that grows at its end, and... */
bool grows_as_declared(struct AbiRules *rules, const Change *change);
bool grows_behind_its_size(struct AbiRules *rules, const Change *change);
bool grows_in_library_storage(struct AbiRules *rules, const Change *change);

/* A record that asks for less, while each member that clients use stays where it was. */
bool gains_flexible_array(struct AbiRules *rules, const Change *change);
bool loses_reserved_arm(struct AbiRules *rules, const Change *change);
bool is_only_less_aligned(struct AbiRules *rules, const Change *change);

/* It is only ever part of other types, which keep their size and each used member's place. */
bool is_resized_in_place(struct AbiRules *rules, const Change *change);

/* A change inside a type that keeps its size and alignment, to... */
bool is_in_private_member(struct AbiRules *rules, const Change *change);
bool is_in_underscored_member(struct AbiRules *rules, const Change *change);
bool is_in_foreign_type(struct AbiRules *rules, const Change *change);

bool is_at_result(struct AbiRules *rules, const Change *change);
bool is_at_library_result(struct AbiRules *rules, const Change *change);

/* Of a function type: who implements it, and so relies on what its callers pass. */
bool only_library_implements(struct AbiRules *rules, const Change *change);
bool only_clients_implement(struct AbiRules *rules, const Change *change);

#endif
