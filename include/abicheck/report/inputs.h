/* Reports on the inputs themselves: what is read, what is absent, and what is passed over. */
#pragma once

#include "abicheck/judge/clients.h"
#include "abicheck/plan/side.h"
#include "abicheck/report/report.h"

/* `label` is "old ", "new ", or "" for a side alone. */
void report_passed_over(Report *report, const Side *side, const char *label);
/* For --verbose. */
void report_side_plan(Report *report, const Side *side, const char *label);
void report_public_names(Report *report, const PublicNames *names);
void report_exclusions(Report *report, const Plan *plan);
void report_absent_folder(Report *report, const char *flag, const char *folder);
/* The headers of a library in a release, which nobody named. */
void report_unread_headers(Report *report, const char *cause);
/* For --used-by. */
void report_clients(Report *report, const Strings *programs, const Clients *clients);

/* Says which of the project's files are absent; with `require_all` that fails. */
void report_absent_inputs(Report *report, const Project *project, bool require_all);
void report_git_reads(Report *report, const Project *project);

/* `expected` is where the manifest would have it, or NULL. */
void report_no_snapshot(Report *report, const Input *expected);
/* The #error lines that a compiler would reach. */
void report_error_directives(Report *report, const Unit *unit);
