/* The end of a run: its files, its reports in each format, and its exit code. */
#pragma once

#include "run.h"

bool validate_output_options(Run *run);

/* Writes the files and the reports. Returns the exit code: 2 if anything could not be written. */
int finish_run(Run *run);

/* Even then each requested report is written, saying so. */
void report_when_out_of_memory(Run *run);
