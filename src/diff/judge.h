/* What a fact means for an old client: the one place that decides. */
#ifndef ABICHECK_DIFF_JUDGE_H
#define ABICHECK_DIFF_JUDGE_H

#include "abicheck/compare/compare.h"
#include "abicheck/model/abi.h"

struct AbiRules;

typedef enum Outcome {
    OUTCOME_BREAK,
    OUTCOME_LOWERED, /* a break of something that the user says is no part of the API */
    OUTCOME_ASSUMED, /* harmless if the library follows a common convention */
    OUTCOME_SOURCE_BREAK,
    OUTCOME_COMPATIBLE,
    OUTCOME_UNDETERMINED
} Outcome;

/* A fact about a type, a macro or a symbol. What it is not about is NULL. */
typedef struct Change {
    DifferenceKind kind;
    const Pair *pair;
    const Difference *difference;
    const Constant *old_macro, *new_macro;
    const Entry *entry; /* the old one */
} Change;

typedef struct Ruling {
    Outcome outcome;
    const char *assumption; /* completes "harmless if"; NULL unless the outcome is assumed */
} Ruling;

Ruling judge(struct AbiRules *rules, const Change *change);

#endif
