/* The stored form of persistent IDs. */
#pragma once

#include "abicheck/model/ids.h"

enum { ID_BASELINE_VERSION = 1 };

bool id_baseline_parse(Arena *arena, const SourceFile *file, NumberedNames *ids, Error *error);
void id_baseline_write(Text *text, const char *what, const NumberedNames *ids);
