/* The way through a library's units. */
#ifndef ABICHECK_READ_DWARF_DWARF_WALK_H
#define ABICHECK_READ_DWARF_DWARF_WALK_H

#include "dwarf_symbols.h"

typedef struct Covered {
    uint64_t unit;
    Wanted *wanted; /* NULL for a unit that is searched on the off chance */
} Covered;

typedef struct Walk {
    DwarfReader reader;
    SymbolSearch search;
    DebugSearch places;
    Compiled *compiled;
    DwarfFile *main, *package;
    VEC(DwarfFile *) files;
    bool sought_package;
    NumberMap package_units; /* split ID to 1 + the unit's index */
    NumberMap listed;        /* units that .debug_aranges speaks of */
    NumberMap visited;       /* unit offset to 1 + the gap it leaves */
    VEC(Covered) covered;
} Walk;

/* A result without types, in which each wanted export has this gap. */
Compiled *compiled_with_gap(Arena *arena, const Library *library, const bool *wanted, Gap gap);

/* The work of `read_compiled`, in this process. */
Compiled *walk_debug_info(Arena *arena, const Library *library, const bool *wanted,
                          const DebugOptions *options, Error *error);

#endif
