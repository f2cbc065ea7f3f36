/* The stored form of persistent IDs. */
#ifndef ABICHECK_READ_LISTS_ID_BASELINE_H
#define ABICHECK_READ_LISTS_ID_BASELINE_H

#include "abicheck/base/text.h"
#include "abicheck/model/ids.h"

enum { ID_BASELINE_VERSION = 1 };

bool id_baseline_parse(Arena *arena, const SourceFile *file, NumberedNames *ids, Error *error);
void id_baseline_write(Text *text, const char *what, const NumberedNames *ids);

#endif
