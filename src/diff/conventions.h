/* What a manifest's `conventions` say of a name. */
#ifndef ABICHECK_DIFF_CONVENTIONS_H
#define ABICHECK_DIFF_CONVENTIONS_H

#include "abi_rules.h"

/* False for a NULL name. */
bool convention_covers(const Manifest *manifest, Convention convention, const char *name);

/* A type goes by its tag and by each of its typedefs, and a nameless one by what holds it. With a
 * `member`, only its own names are tried, as TYPE.member. */
bool convention_covers_pair(AbiRules *rules, Convention convention, const Pair *pair,
                            const char *member);

/* What became of the patterns, over one comparison or many. */
typedef struct ConventionUse {
    bool could_tell[CONVENTION_COUNT]; /* a comparison had all the names that the key can mean */
    Map matched[CONVENTION_COUNT];
} ConventionUse;

void note_convention_use(Arena *arena, ConventionUse *use, const Manifest *manifest, const Abi *old,
                         const Abi *new);
void add_convention_use(Arena *arena, ConventionUse *use, const ConventionUse *more);
void report_unused_conventions(Report *report, const Manifest *manifest, const ConventionUse *use);

/* Warns of each pattern that matches no name of either side. */
void report_idle_conventions(Report *report, const Manifest *manifest, const Abi *old,
                             const Abi *new);

#endif
