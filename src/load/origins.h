/* Which header each public thing is in, said without a path of the machine. */
#ifndef ABICHECK_LOAD_ORIGINS_H
#define ABICHECK_LOAD_ORIGINS_H

#include "abicheck/model/abi.h"

/* Fills each `header`, and each constant's `order`, from their locations. */
void note_origins(Arena *arena, Abi *abi);

#endif
