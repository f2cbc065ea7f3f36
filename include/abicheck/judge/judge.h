/* What a change means for an old client: the one place that decides. */
#pragma once

#include "abicheck/compare/abis.h"
#include "abicheck/judge/clients.h"
#include "abicheck/judge/ownership.h"
#include "abicheck/judge/reason.h"
#include "abicheck/read/lists/name_list.h"
#include "abicheck/read/manifest/manifest.h"

/* What the user has said of the library and of this run. */
typedef struct Policy {
    const Manifest *manifest;
    bool fails_on_source, fails_on_assumed;
    bool is_strict;     /* what is undetermined fails */
    bool symbols_only;  /* a library without types may change */
    bool declared_only; /* the headers are the whole API */
    bool
        is_partial_view; /* another view of the headers has judged what this one does not declare */
    bool allows_new_soname;
    bool is_hosted_plugin;      /* the release's headers, which are compared, describe its host */
    const NameList *ignored[2]; /* symbols that only one kind of build has; may be NULL */
    const Clients *clients;     /* only their imports count; may be NULL */
    Ownership *ownership;       /* in a release of several libraries; else NULL */
    const struct Uses *older_uses; /* from `study_uses`; may be NULL */
} Policy;

typedef struct Ruling {
    RuleId rule;
    Severity severity;
    Reason reason;
    bool is_under_new_soname; /* it would fail, but old clients do not load this library */
} Ruling;

/* The entry under `conventions` that would allow a break, and every other of its kind. */
typedef struct ConventionOffer {
    Convention convention;
    const char *name; /* NULL if there is none */
} ConventionOffer;

typedef struct Judged {
    const Change *change;
    Ruling ruling;
    ConventionOffer offer;
} Judged;

typedef VEC(Judged) JudgedChanges;

/* What became of the manifest's conventions, over one comparison or many. */
typedef struct ConventionUse {
    bool could_tell[CONVENTION_COUNT]; /* a comparison had all the names that the key can mean */
    Map matched[CONVENTION_COUNT];
} ConventionUse;

typedef struct Judgment {
    AbiComparison *abis;
    JudgedChanges changes;  /* without those that concern nobody here */
    size_t private_symbols; /* old ones in a private version, which were not compared */
    ConventionUse conventions;
} Judgment;

/* Compares two releases of a library, and rules on each change. */
Judgment judge_releases(Arena *arena, const Abi *older, const Abi *newer, const Policy *policy);
/* How an API uses its types. It serves each comparison in which that API is the old one. */
const struct Uses *study_uses(Arena *arena, const Abi *abi);
/* Compares two readings of the same headers. Keeps what would break a client of the one with a
 * library of the other, under RULE_ABI_DEPENDS_ON_CLIENT. What only one of them has is no fault. */
Judgment judge_configurations(Arena *arena, const Abi *first, const Abi *second,
                              const Manifest *manifest, Severity severity);
/* For a change to a library that is not read: it is added, lost or unreadable. */
Ruling judge_library(ChangeKind kind, const Policy *policy);
/*
 * The differences of a COMPARE_BUILD or a COMPARE_COPIES that has run. A fault falls under `rule`.
 */
JudgedChanges judge_agreement(Comparison *comparison, RuleId rule);

/* A comparison of types that knows what names suggest. */
Comparison comparison_of(Arena *arena, CompareMode mode, const TypeGraph *before,
                         const TypeGraph *after);
void add_convention_use(Arena *arena, ConventionUse *use, const ConventionUse *more);
