/* Finds whole identifiers in a text, for rules that forbid a name from appearing at all. */
#pragma once

#include "abicheck/model/unit.h"

/* Every identifier that matches one of the patterns, in order, dead branches included. */
bool find_mentions(Arena *arena, const SourceFile *file, const Strings *patterns,
                   bool in_comments_too, Remarks *mentions, Error *error);
