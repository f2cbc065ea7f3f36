/* The `diff` command, and the comparison with a snapshot that the checks make. */
#ifndef ABICHECK_DIFF_COMMAND_H
#define ABICHECK_DIFF_COMMAND_H

#include "abicheck/diff/abi_diff.h"
#include "abicheck/run/run.h"

bool run_diff(Run *run);

struct IncludedChanges;

/* What `diff` does with two sides of a release: it fills the run's report, and sets its verdict. */
bool diff_sides(Run *run, const Side sides[2], Loaded loaded[2], struct IncludedChanges *changes);

DiffPolicy diff_policy(const Run *run, const Loaded *new_side);

/* One snapshot serves the plain library and the wrapper, so it may lack the wrapper's own names. */
const NameList *names_absent_from(Arena *arena, const Abi *abi, const NameList *list);

void check_against_snapshot(Run *run, const Abi *snapshot, const Abi *current,
                            const DiffPolicy *policy);

#endif
