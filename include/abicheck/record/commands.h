/* The commands that write down what a library is today, and the one that compares two dumps. */
#ifndef ABICHECK_RECORD_COMMANDS_H
#define ABICHECK_RECORD_COMMANDS_H

#include "abicheck/run/run.h"

bool run_snapshot(Run *run);
bool run_init(Run *run);
bool run_import_suppressions(Run *run);
bool run_dump_symbols(Run *run);
bool run_dump(Run *run);
bool run_compare_pair(Run *run);

#endif
