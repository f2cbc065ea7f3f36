/* Joins the report of one component to that of the run. Its findings enter by `report_add`, so the
 * waivers that they use count as used. */
#pragma once

#include "abicheck/plan/plan.h"
#include "abicheck/report/report.h"

/* A failure or warning that the report lacks joins it under the same line, with the view's name. */
void add_view_report(Report *report, const Component *view, const Report *own);
/* Around the views of several targets: each finding comes to name those that have it, unless all
 * `count` do. */
void begin_naming_targets(Report *report, const Target *main_target);
void end_naming_targets(Report *report, size_t count);
/* The whole of `own` joins the report, under the row's name. */
void add_row(Report *report, LibraryResult row, const Report *own);
/* `failure` is NULL unless the library could not be compared. */
void add_library_report(Report *report, const Component *library, const Report *own,
                        const char *failure);

/* For one that nobody asked for. */
void report_unread_view(Report *report, const char *name, const char *cause);
