/* Finds the patterns that could match a name, without trying each. Thousands of waivers meet a
 * hundred thousand findings. */
#pragma once

#include "abicheck/base/map.h"

/* Literal parts of patterns. */
typedef struct Keys {
    Map patterns;    /* each key to the Indexes of those that it stands for */
    Indexes lengths; /* each once */
} Keys;

typedef struct PatternIndex {
    Map names; /* like `Keys.patterns`, for those without a wildcard */
    Keys starts, insides;
} PatternIndex;

PatternIndex pattern_index_of(Arena *arena, const Strings *patterns);

/* Adds the position of every pattern that matches `name` or is spelled like it, some perhaps twice,
 * and of few others. */
void find_candidates(Arena *arena, const PatternIndex *index, const char *name, Indexes *found);
