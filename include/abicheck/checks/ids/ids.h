/* The rules of `check-ids`. `what` names the things that have IDs, as "solver". */
#pragma once

#include "abicheck/model/ids.h"
#include "abicheck/report/report.h"

/* Returns the check that fails when something was renumbered. */
Check *check_id_history(Report *report, const char *what, const NumberedNames *known,
                        const NumberedNames *current);

void check_id_duplicates(Report *report, const char *what, const NumberedNames *current);
void check_id_list(Report *report, const char *what, const NumberedNames *current,
                   const NumberedNames *listed, const Strings *expected_for,
                   const SourceFile *list_file);
/* Cases that have their number of `before_shift` are effects of it: only the first is reported. */
void check_id_cases(Report *report, const char *what, const NumberedNames *current,
                    const NumberedNames *before_shift, const NumberedNames *cases,
                    const SourceFile *file);

/* The next baseline: the current IDs, with the former names of retired ones, and numbers that
 * have dropped off the end. */
NumberedNames ids_to_record(Arena *arena, const NumberedNames *known, const NumberedNames *current);
