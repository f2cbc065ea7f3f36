/* The output formats. Each appends a whole, well-formed document, even for a run that failed. */
#ifndef ABICHECK_REPORT_FORMATS_H
#define ABICHECK_REPORT_FORMATS_H

#include "abicheck/base/text.h"
#include "abicheck/report/report.h"

typedef struct Style {
    bool color, quiet, verbose;
} Style;

typedef struct Format {
    const char *name;
    void (*write)(Text *text, const Report *report, Style style);
} Format;

/* The first is the text format. The list ends with a NULL name. */
extern const Format report_formats[];

const Format *format_named(const char *name);

/* Text that is safe on a terminal and in a CI log: valid UTF-8, with control characters and the
 * starts of CI commands written as escapes. */
const char *printable(Arena *arena, const char *text);

#endif
