/* What the parts of an ABI comparison share. */
#ifndef ABICHECK_DIFF_ABI_RULES_H
#define ABICHECK_DIFF_ABI_RULES_H

#include "judge.h"
#include "type_conditions.h"
#include "use.h"

#include "abicheck/diff/coverage.h"
#include "abicheck/diff/differences.h"

#include "abicheck/base/text.h"
#include "abicheck/diff/abi_diff.h"

typedef struct AbiRules {
    Report *report;
    Arena *arena;
    const Abi *old, *new;
    const DiffPolicy *policy;
    DiffChecks checks;
    Check *undetermined;
    Comparison comparison;
    Map old_macros, new_macros;
    TypeMemory type_memory;
    NumberMap *moved_bounds; /* of arrays; made when it is first asked for */
    Tally tally;
    Uses uses;             /* of the old side's types */
    bool lacks_an_include; /* the new side could not read one that the old side did not miss */
} AbiRules;

/* `rule` counts only for a break; the other outcomes have their own. */
Judgement judgement_for(const AbiRules *rules, Outcome outcome, const Rule *rule, bool is_beta);
Finding *add_change(AbiRules *rules, Outcome outcome, const Rule *rule, const char *subject,
                    bool is_beta, Location where, const char *format, ...) PRINTF_LIKE(7, 8);

/* For a finding with values, which a waiver may name and so have to be there when it is added. Its
 * rule is that of a break. */
Finding *add_judged(AbiRules *rules, Ruling ruling, Finding finding);

/* Something is gone that only sources could miss. */
void add_removal(AbiRules *rules, Outcome outcome, const char *subject, bool is_beta,
                 Location where, const char *message);

/* Whether what the old side has at `where` may be in an include that the new side could not read.
 */
bool may_be_unread(const AbiRules *rules, Location where);

/* Whether the manifest, and --used-by, let an export count. */
bool is_in_scope(const AbiRules *rules, const Entry *entry);

/* Whether an export is C++ that no client can depend on. */
bool is_leak(Arena *arena, const Abi *abi, const Entry *entry);
/* Whether its type counts while it exists. */
bool is_compared(Arena *arena, const Abi *abi, const Entry *entry);

/* Whether it is a vtable or the like, and its class is compared in its place. */
bool is_described_table(const AbiRules *rules, const Entry *old, const Entry *new);
void compare_vtable_slots(AbiRules *rules, const Entry *old, const Entry *new);

/* Whether --declared-only leaves an old export out of the API. */
bool is_outside_api(const AbiRules *rules, const Entry *entry);
/* A break in a symbol that both sides have. `what` completes "has another". */
void add_symbol_change(AbiRules *rules, const Entry *old, const Entry *new, ChangeKind change,
                       const char *what, const char *before, const char *after);
void compare_variable(AbiRules *rules, const Entry *old, const Entry *new);

bool has_private_version(const AbiRules *rules, const Entry *entry);

void compare_build_flags(AbiRules *rules);
void compare_symbols(AbiRules *rules);
void compare_versions(AbiRules *rules);
void compare_ordinals(AbiRules *rules);
void compare_public_types(AbiRules *rules);
void compare_used_templates(AbiRules *rules);
void compare_constants(AbiRules *rules);
void compare_inline_code(AbiRules *rules);
void compare_deprecations(AbiRules *rules);

/* Sets `today` in the findings that lie in the old side. */
void place_findings_in_new_side(AbiRules *rules);

#endif
