/* The checks of built libraries. */
#ifndef ABICHECK_CHECKS_LIBRARY_COMMANDS_H
#define ABICHECK_CHECKS_LIBRARY_COMMANDS_H

#include "abicheck/run/run.h"

bool run_check(Run *run);
bool run_check_wrapper(Run *run);
bool run_check_plugin(Run *run);

#endif
