/* The rows of a report on a whole release. */
#pragma once

#include "abicheck/report/formats.h"

typedef struct LibraryRow {
    const LibraryResult *library;
    size_t failures, warnings, waived;
    const char *skip;    /* what was not checked; may be NULL */
    const char *summary; /* all of that, and the remark, in words; may be empty */
    bool is_quiet;       /* the row says all that there is to say */
} LibraryRow;

typedef VEC(LibraryRow) LibraryRows;
typedef VEC(const Check *) Checks;

/* Then their rows come before the causes. */
static inline bool has_few_libraries(const Report *report)
{
    return report->libraries.count <= 8;
}

/* The gravest first. */
LibraryRows library_rows(const Report *report);
/* What a person is shown. An unchanged library has only its row, unless the style is verbose. */
Checks shown_checks(const Report *report, Style style);
/* "PASS: ..." for each of those that an overview has not given. */
Strings status_lines(Arena *arena, const Report *report, Style style);
