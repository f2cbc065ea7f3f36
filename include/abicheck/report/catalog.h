/* The one table of rules. An ID, once released, keeps its meaning. */
#pragma once

#include "abicheck/report/report.h"

extern const Rule rule_catalog[RULE_COUNT];

#define RULE(name) (&rule_catalog[RULE_##name])

static inline RuleId rule_id_of(const Rule *rule)
{
    return (RuleId)(rule - rule_catalog);
}

typedef struct RuleExample {
    const char *before, *after;
} RuleExample;

extern const RuleExample rule_examples[RULE_COUNT];

/* NULL if there is none. */
const Rule *rule_named(const char *id);
Strings rule_ids(Arena *arena);

/* Whether it holds a new release to an old one. The ID of such a rule starts with `abi-`. */
bool rule_compares_releases(const Rule *rule);

/* Whether the check's findings could have this rule. One check stands for all the rules of a break.
 */
bool check_runs_rule(const Check *check, const Rule *rule);
