/* Where a run's report goes, and in which formats. */
#ifndef ABICHECK_CLI_OUTPUT_H
#define ABICHECK_CLI_OUTPUT_H

#include "command.h"

bool validate_output_options(Invocation *run);

/* Returns the exit code: 2 if anything could not be written. */
int write_outputs(Invocation *run);

/* Even then each requested report is written, saying so. */
void report_when_out_of_memory(Invocation *run);

#endif
