/* The check of persistent IDs. */
#ifndef ABICHECK_CHECKS_IDS_COMMANDS_H
#define ABICHECK_CHECKS_IDS_COMMANDS_H

#include "abicheck/run/run.h"

bool run_check_ids(Run *run);

#endif
