/* Whether programs will load. */
#ifndef ABICHECK_CHECKS_APP_COMMANDS_H
#define ABICHECK_CHECKS_APP_COMMANDS_H

#include "abicheck/run/run.h"

bool run_check_app(Run *run);

#endif
