/* The rules of `check-headers`. */
#ifndef ABICHECK_CHECKS_SPLIT_SOURCES_H
#define ABICHECK_CHECKS_SPLIT_SOURCES_H

#include "abicheck/load/sources.h"
#include "abicheck/report/catalog.h"

/* Says what was read from git, and which inputs are absent; with `require_all` that fails. */
void report_inputs(Report *report, const Project *project, bool require_all);
void report_git_reads(Report *report, const Project *project);

/* #error lines that a compiler would reach and, if asked, missing includes. */
void report_unit_remarks(Report *report, const Unit *unit, bool name_missing_includes);

void check_sources(Report *report, const Sources *sources);

#endif
