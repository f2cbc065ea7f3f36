/* The output formats. Each gives a whole, well-formed document, even for a run that failed. */
#pragma once

#include "abicheck/base/sink.h"
#include "abicheck/report/report.h"

typedef struct Style {
    bool color, quiet, verbose;
} Style;

struct Writer;

typedef struct Format {
    const char *name;
    void (*write)(struct Writer *writer);
} Format;

/* The first is the text format. The list ends with a NULL name. */
extern const Format report_formats[];

const Format *format_named(const char *name);

typedef struct Rendering {
    const Report *report;
    const Format *format;
    Style style;
} Rendering;

/* The document, which is made as it is poured. It borrows `rendering`. */
Content rendered(const Rendering *rendering);

/* Text that is safe on a terminal and in a CI log: valid UTF-8, with control characters and the
 * starts of CI commands written as escapes. */
const char *printable(Arena *arena, const char *text);
