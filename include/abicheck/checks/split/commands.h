/* The checks of a library whose API is kept in several source files. */
#ifndef ABICHECK_CHECKS_SPLIT_COMMANDS_H
#define ABICHECK_CHECKS_SPLIT_COMMANDS_H

#include "abicheck/run/run.h"

bool run_check_headers(Run *run);
bool run_check_installed_headers(Run *run);

#endif
