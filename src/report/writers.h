/* The writers behind `report_formats`, and the wording they share. */
#ifndef ABICHECK_REPORT_WRITERS_H
#define ABICHECK_REPORT_WRITERS_H

#include "abicheck/report/formats.h"

void write_text(Text *text, const Report *report, Style style);
void write_json(Text *text, const Report *report, Style style);
void write_sarif(Text *text, const Report *report, Style style);
void write_junit(Text *text, const Report *report, Style style);
void write_github(Text *text, const Report *report, Style style);
void write_markdown(Text *text, const Report *report, Style style);

typedef enum Status { STATUS_PASS, STATUS_FAIL, STATUS_SKIP, STATUS_NOTE, STATUS_INFO } Status;

/* Plain text counts as STATUS_INFO. */
Status check_status(const Check *check);
const char *check_label(const Check *check);
bool check_is_shown(const Check *check, Style style);
/* "error", "warning" or "note". */
const char *severity_name(Severity severity);
/* The same, and a waived finding is a note. */
const char *finding_level(const Finding *finding);

/* Relative to the repository when it lies there; NULL if there is no file. */
const char *repository_path(const Report *report, Location where);

/* Everything a finding says, in lines, for formats that take plain text. */
const char *finding_paragraph(const Report *report, const Finding *finding);

/* Replaces what is not UTF-8, and, unless `keep_controls`, control characters, by \xNN. */
void add_clean(Text *text, const char *string, bool keep_controls);

#endif
