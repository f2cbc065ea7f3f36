/* Words judged changes as findings, one for each cause. */
#pragma once

#include "abicheck/judge/judge.h"
#include "abicheck/report/report.h"

/* Where findings go. One whose rule has no check of its own goes to `faults`. */
typedef struct Sections {
    Check *faults;
    Check *by_rule[RULE_COUNT];
    Check *without_definition; /* for what debug info only declares */
} Sections;

/* Within one graph a finding goes by its symbol, and between two by its type. `before` is what is
 * expected, and `after` what was found. Changes that are not of a pair of types are passed over. */
void report_type_changes(Report *report, const Sections *sections, Comparison *comparison,
                         const JudgedChanges *changes);

/* The changes, and all that the comparison left out. `conclude_abi` has to follow. */
Sections report_judgment(Report *report, const Judgment *judgment);
/* For `judge_configurations`. `setting` is what the two readings differ in. */
void report_dependence(Report *report, const Judgment *judgment, const char *setting);
/* Heads the sections, and returns their verdict. */
Verdict conclude_abi(Report *report, const Sections *sections);
/* After that: says whether the SONAME has to change, and which libtool step fits. */
void advise_on_soname(Report *report, const Sections *sections, const Abi *older, const Abi *newer);

/* For a library that only one release has, or that cannot be read. Returns its verdict. */
Verdict report_unread_library(Report *report, Judged judged);
void report_unused_conventions(Report *report, const Manifest *manifest, const ConventionUse *use);
/* Says how much of an ABI that is about to be recorded has types from debug info. */
void report_recorded(Report *report, const Abi *abi);

/* "MESSAGE, for memcpy, stat" */
const char *with_imports(Arena *arena, const char *message, const NeededVersion *need);
