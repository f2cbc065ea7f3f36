/* What an Abi records for the loader's rules. */
#ifndef ABICHECK_LOAD_LOADING_FACTS_H
#define ABICHECK_LOAD_LOADING_FACTS_H

#include "abicheck/load/assemble.h"

/* After the entries have their types. */
void note_loading_facts(Arena *arena, Abi *abi, const AbiParts *parts);

#endif
