/* What --update accepts, told under the line that announces each file. The findings go with that
 * line if the file is not written after all. */
#ifndef ABICHECK_CHECKS_LIBRARY_ACCEPTED_H
#define ABICHECK_CHECKS_LIBRARY_ACCEPTED_H

#include "abicheck/checks/library/library_check.h"

void report_accepted_names(Report *report, Check *announcement, const Rule *rule,
                           const SourceFile *file, const NameList *old, const Strings *new);

/* The changes from `check->replaced` to the library's ABI. */
void report_accepted_changes(const LibraryCheck *check, Check *announcement);

#endif
