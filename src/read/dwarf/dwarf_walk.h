/* One thread's way through a library's units. */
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
    const Library *library;
    const bool *wanted;
    Compiled *compiled;
    DwarfFile *main, *package;
    VEC(DwarfFile *) files;
    uint32_t files_opened;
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

/* debug_info.c */
size_t unit_count(DwarfFile *file);
/* Returns the gap of a symbol that this unit should have described and did not. */
Gap visit_unit(Walk *walk, uint64_t offset);
/* Visits `covered` in order, and empties it. */
void visit_covered(Walk *walk);
void close_files(Walk *walk);

/* dwarf_share.c: the same, with half of the units left to a second walk if there are many. */
void visit_covered_in_halves(Walk *walk);

/* dwarf_cxx_api.c */
void read_cxx_api(Walk *walk);

/* dwarf_private_methods.c */
void find_uncalled_methods(Walk *walk);

#endif
