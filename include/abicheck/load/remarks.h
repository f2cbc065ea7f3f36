/* Reports on the inputs themselves: what is absent, and what was read in a doubtful way. */
#ifndef ABICHECK_LOAD_REMARKS_H
#define ABICHECK_LOAD_REMARKS_H

#include "abicheck/load/project.h"
#include "abicheck/report/report.h"

/* Says which inputs are absent; with `require_all` that fails. */
void report_absent_inputs(Report *report, const Project *project, bool require_all);
void report_git_reads(Report *report, const Project *project);

/* The #error lines that a compiler would reach. */
void report_error_directives(Report *report, const Unit *unit);

#endif
