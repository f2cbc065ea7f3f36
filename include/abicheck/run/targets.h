/* Headers mean something else on each target: `unsigned long` is `size_t` on Linux and not on
 * Windows. This repeats a check of headers for each target of the manifest. */
#ifndef ABICHECK_RUN_TARGETS_H
#define ABICHECK_RUN_TARGETS_H

#include "abicheck/run/run.h"

/* On all but the first target, `result` is NULL and `run->is_later_target` is set. */
typedef bool (*TargetCheck)(Run *run, void *result);

/* The targets are checked side by side. A failure or warning that only a later target has joins
 * the report under the same line, and names that target. --target switches the later ones off. */
bool check_each_target(Run *run, TargetCheck check, void *result);

#endif
