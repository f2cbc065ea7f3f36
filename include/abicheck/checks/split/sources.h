/* The rules of `check-headers`. */
#pragma once

#include "abicheck/checks/split/artifacts.h"

/* The copies against the headers. */
void check_sources(Report *report, const Sources *sources);
void check_baseline_names(Report *report, const Sources *sources);

/* `snapshot` may be NULL. Fails on a script that the linker would refuse. */
bool check_version_scripts(Report *report, const Sources *sources, const Abi *snapshot,
                           Error *error);
