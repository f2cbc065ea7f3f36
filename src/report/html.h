/* What the parts of the HTML report share. */
#pragma once

#include "writer.h"

extern const char html_style[];

/* `string` stays text, between two pieces of markup. */
void add_html(Writer *writer, const char *before, const char *string, const char *after);

/* `sides` are the two headings, such as "old" and "new". */
void add_drawing(Writer *writer, const Drawing *drawing, const char *const sides[2]);
