/* Turns a comparison's differences into findings, one for each cause. */
#ifndef ABICHECK_DIFF_DIFFERENCES_H
#define ABICHECK_DIFF_DIFFERENCES_H

#include "abicheck/compare/compare.h"
#include "abicheck/report/catalog.h"

/* A NULL check drops the difference. */
typedef struct Judgement {
    Check *check;
    const Rule *rule;
    Severity severity;
    bool is_source_break;
    const char *assumption; /* completes "harmless if"; NULL unless the change is assumed */
} Judgement;

/* A finding with all that the judgement decides. */
Finding judged_finding(Judgement judgement, bool is_beta);

/* "width is in another place", without the values. */
const char *describe_difference(Arena *arena, const Difference *difference);

typedef Judgement (*Judge)(void *context, const Pair *pair, const Difference *difference);

/* Within one graph a finding goes by its symbol, and between two by its type. `before` is what is
 * expected, and `after` what was found. */
void report_differences(Report *report, Comparison *comparison, Judge judge, void *context);

#endif
