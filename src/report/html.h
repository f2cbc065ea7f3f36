/* What the parts of the HTML report share. */
#pragma once

#include "writer.h"

extern const char html_style[];

/* `string` stays text, between two pieces of markup. */
void add_html(Writer *writer, const char *before, const char *string, const char *after);

/* `sides` are the two headings, such as "old" and "new". */
void add_drawing(Writer *writer, const Drawing *drawing, const char *const sides[2]);

/* What a card need not repeat. */
typedef struct Said {
    Map remedies;
    NumberMap drawings;
} Said;

void add_page_start(Writer *writer, const char *title);
void add_page_end(Writer *writer);
void add_standing(Writer *writer, const Finding *finding);
/* All that there is to say of a finding. `library` may be NULL, and `anchor` 0. */
void add_card(Writer *writer, const Finding *finding, const char *library, size_t anchor,
              Said *said);
