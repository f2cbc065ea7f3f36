#ifndef ABICHECK_LOAD_BUILT_WITH_H
#define ABICHECK_LOAD_BUILT_WITH_H

#include "abicheck/model/abi.h"

/* Fills `build_flags` from the library's and the entries'. The entries' types must be finished. */
void note_build_flags(Arena *arena, Abi *abi, BuildFlags of_library);

#endif
