/* The table that gives each word of the headers one record. To fill it is a tenth of reading them,
 * so those who read the same headers one after another share one. */
#pragma once

#include "abicheck/base/arena.h"

typedef struct Names Spellings;

Spellings *spellings_new(Arena *arena);
