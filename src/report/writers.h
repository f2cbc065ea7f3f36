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
/* "error", "warning" or "note". */
const char *severity_name(Severity severity);
/* The same, and a waived finding is a note. */
const char *finding_level(const Finding *finding);

typedef struct LibraryRow {
    const LibraryResult *library;
    size_t failures, warnings, waived;
    const char *skip;    /* what was not checked; may be NULL */
    const char *summary; /* all of that, and the remark, in words; may be empty */
    bool is_quiet;       /* the row says all that there is to say */
} LibraryRow;

typedef VEC(LibraryRow) LibraryRows;
typedef VEC(const Check *) Checks;

/* The gravest first. */
LibraryRows library_rows(const Report *report);
/* What a person is shown. An unchanged library has only its row, unless the style is verbose. */
Checks shown_checks(const Report *report, Style style);
/* The text, after the name of the check's library if it has one. */
const char *in_library(Arena *arena, const Check *check, const char *text);

/* Relative to the repository when it lies there; NULL if there is no file. */
const char *repository_path(const Report *report, Location where);

/* Everything a finding says, in lines, for formats that take plain text. */
const char *finding_paragraph(const Report *report, const Finding *finding);

/* Replaces what is not UTF-8, and, unless `keep_controls`, control characters, by \xNN. */
void add_clean(Text *text, const char *string, bool keep_controls);

#endif
