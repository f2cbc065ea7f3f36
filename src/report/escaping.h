/* Keeps names, paths and values from the input mere text. */
#pragma once

#include "abicheck/base/text.h"

/* Replaces what is not UTF-8, and, unless `keep_controls`, control characters, by \xNN. */
void add_clean(Text *text, const char *string, bool keep_controls);

/* For XML and HTML, in an element or a double-quoted attribute. Newlines stay. */
void add_markup_text(Text *text, const char *string);

/* At most `most` bytes, cut between characters and ending in "..." if anything is lost. */
const char *shortened(Arena *arena, const char *string, size_t most);
