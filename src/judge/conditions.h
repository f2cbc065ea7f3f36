/* What the judge knows of a comparison, and the conditions that the rows of its table ask. */
#pragma once

#include "use.h"

#include "abicheck/judge/judge.h"

typedef enum Outcome {
    OUTCOME_BREAK,
    OUTCOME_LOWERED, /* a break of something that the user says is no part of the API */
    OUTCOME_ASSUMED, /* harmless if the library follows a common convention */
    OUTCOME_ASSUMED_SOURCE_BREAK, /* if so, only sources break */
    OUTCOME_SOURCE_BREAK,
    OUTCOME_TRAP, /* old clients run here, and some system or some new client will fail */
    OUTCOME_COMPATIBLE,
    OUTCOME_UNVERIFIED,   /* it has changed, and nothing here can tell what that does */
    OUTCOME_UNDETERMINED, /* it is not understood, and shows no change */
    OUTCOME_ELSEWHERE,    /* it is for another configuration to judge */
    OUTCOME_IRRELEVANT
} Outcome;

/* What the conditions on types have worked out so far. */
typedef struct TypeMemory {
    PairList *pairs_by_type; /* by the old type */
    uint8_t *room_by_type;
    const Pair *last_summed; /* the next two are about it */
    bool breaks_a_member, displaces_a_member;
} TypeMemory;

/* Includes go by their file's name. */
typedef struct MissingIncludes {
    Map of_newer;
    bool are_same; /* on both sides */
    /* One that the old side neither lacked nor is known to have read. Anything that is gone may
     * have moved there. */
    bool has_new_one;
} MissingIncludes;

typedef struct Judge {
    Arena *arena;
    const Abi *older, *newer;
    const Policy *policy;
    const AbiComparison *abis;
    Comparison *types;
    Uses uses; /* of the old side's types */
    bool has_debug_info[2];
    MissingIncludes missing;
    bool raises_version; /* of a stamp; known once `has_sought_version` */
    bool has_sought_version;
    TypeMemory type_memory;
    /* Each of these is made when it is first asked for. */
    NumberMap *old_entries;  /* by the address of a name */
    NumberMap *moved_bounds; /* of arrays */
    Map *new_functions;      /* the plain names of the declared exports */
} Judge;

typedef struct Decision {
    Outcome outcome;
    Reason reason;
} Decision;

/* table.c */
Decision decide(Judge *judge, const Change *change);

/* ownership.c */
bool is_anothers(Ownership *ownership, const Change *change);
void tell_own_names(Ownership *ownership, const Abi *abi);

/* stated_conventions.c: what a manifest's `conventions` say. False for a NULL name. */
bool convention_covers(const Manifest *manifest, Convention convention, const char *name);
/* A type goes by its tag and by each of its typedefs, and a nameless one by what holds it. With a
 * `member`, only its own names are tried, as TYPE.member. */
bool convention_covers_pair(Judge *judge, Convention convention, const Pair *pair,
                            const char *member);
/* For a break. */
ConventionOffer convention_offer(Judge *judge, const Change *change);
ConventionUse convention_use(Arena *arena, const Manifest *manifest, const Abi *older,
                             const Abi *newer);

MissingIncludes missing_includes_of(Arena *arena, const Abi *older, const Abi *newer);

typedef bool Condition(Judge *judge, const Change *change);

/* evidence_conditions.c: what is gone may be in an include that the new side could not read. */
Condition may_be_unread, enum_may_be_unread, declaration_may_be_unread;
/* It was in a header that the old build generated, and the new side is not built yet. */
Condition awaits_generated_header;
Condition had_no_value, was_conditional;
/* The new side has no library, and the old headers did not declare it. */
Condition is_beyond_new_headers, is_export_beyond_new_headers;
Condition is_unreadable_copy;
/* One side knows less than the other, and not just because it is headers without their build. */
Condition has_lost_evidence;
/* A new #ifdef is named as a choice, and no missing include is of the kind that records one. */
Condition is_unrecorded_choice;
Condition is_compared_as_written; /* see `has_all_evidence` */
Condition are_headers_alone, asks_for_symbols_only, is_hosted_plugin;

/* symbol_conditions.c */
const Entry *old_entry_of(Judge *judge, const Pair *root); /* NULL unless it is a symbol's */
Condition may_be_extern_template, is_uncalled_private_method;
Condition concerns_inline_copy, concerns_private_symbol, concerns_leak;
Condition is_undeclared_strong_export; /* of a C++ API, from a header that was not given perhaps */
Condition constructs_abstract_class;   /* as a whole object, which no code can do */
Condition concerns_stray_export, is_only_weakly_imported, is_beyond_imports;
Condition is_in_private_version;  /* by the version's name, and no header declares it */
Condition gains_c_linkage;        /* in headers alone, which C clients could read all along */
Condition shortens_string;        /* that is declared without a bound */
Condition extends_uncopied_array; /* a variable, which clients reach through a pointer */
Condition may_be_reexported;      /* by a library that is not at hand */
Condition runs_on_lenient_loaders_only;
Condition may_come_from_host; /* the library is a plugin, by its name or its old imports */
Condition concerns_helper;    /* of inline code */
/* A variable of an inline function, which can be written; and the new library has its own. */
Condition splits_shared_static, may_split_shared_static;
Condition loses_all_typeinfo, hides_typeinfo_of_exception;
Condition is_uncalled_internal_function; /* that only headers speak for */

/* constant_conditions.c. conventions/constant_roles.h says what each of these is. */
Condition concerns_release_stamp, concerns_probe, concerns_placeholder, concerns_widened_mask,
    concerns_sign_bit;
Condition concerns_rising_version, concerns_warning_text;
Condition concerns_end_marker;   /* unless an array's bound has moved with it */
Condition concerns_renamed_enum; /* its whole enum is gone, and it lives on under another name */
/* Of a constant whose value is unknown, so that only its name can tell. */
Condition is_named_as_stamp, is_named_as_end_marker;
Condition concerns_private_constant;
Condition constant_may_change; /* `conventions.may_change` has its name */

/* type_conditions.c. A new member moves no other, and leaves the size as it was. */
Condition fits_in_padding;
/* It fits, and no old client can hand the library a struct in which it is unset. */
Condition needs_no_padding;
Condition keeps_name_akin;    /* a member or an enumerator is renamed, and keeps a word */
Condition is_unread_member;   /* the headers' own code leaves the old member alone */
Condition may_fit_in_padding; /* its record has no offsets, and no member surely moves */
/* A struct gains members after all its old ones, and no other type or call fixes its size. */
Condition grows_at_end;
/* The same, with a reason to think that the library copes with the old size. */
Condition grows_as_declared, grows_behind_its_size, grows_behind_its_version, grows_behind_its_mask,
    grows_in_library_storage;
/* A record that gets smaller or less aligned, and moves no member that clients use. */
Condition gains_flexible_array, loses_reserved_arm, is_only_less_aligned;
/* It is only ever part of other types, which keep their size and each used member's place. */
Condition is_resized_in_place;
/* A change inside a type that keeps its size and alignment. */
Condition is_in_private_member, is_in_underscored_member, is_in_foreign_type;
Condition is_in_member_named_private, is_in_unreached_internal_type, is_in_unreached_namespace;
/* "box.lid" for a change that stays inside that member; else NULL. */
const char *member_around(Judge *judge, const Change *change);
Condition is_in_unreached_instance; /* of a template, which only typedefs name */
Condition is_in_instance_of_inline_code;

Condition is_in_pasted_record; /* see `pasted_records` */
Condition is_at_result, is_at_library_result;
/* Of a function type: who implements it, and so relies on what its callers pass. */
Condition only_library_implements, only_clients_implement;

/* class_conditions.c. No export takes one, and it has no constructor for clients. */
Condition is_only_handed_out;
/* A new virtual function follows all the old ones, in a class that clients do not derive from. */
Condition extends_closed_class, extends_handed_out_class;
Condition keeps_vtable_size; /* so the new function overrides one, and takes no new slot */
Condition lacks_vtable_size; /* a side exports no vtable to measure */
/* A new member lies where the members of a client's derived class may start. */
Condition takes_tail_padding;
/* A new member lies in padding, which the constructor in old clients leaves as it finds it. */
Condition is_left_unset_in_padding;
Condition has_no_overriders, concerns_private_member;
Condition concerns_closed_class; /* no client can derive from it */
Condition may_come_as_base;      /* clients can pass one in as a base of its class */
Condition was_made_with_librarys_vtable, is_passed_without_layout, may_be_freed_by_clients;
/* No cast and no `catch` can look for this base at run time. They find only a public one. */
Condition concerns_static_base, hides_dynamic_base;
