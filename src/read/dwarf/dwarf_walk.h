/* One thread's way through a library's units. */
#pragma once

#include "dwarf_symbols.h"

typedef struct Covered {
    uint64_t unit;
    Wanted *wanted; /* NULL for a unit that is searched on the off chance */
} Covered;

/* The main file again, with libdwarf handles for another thread. */
typedef struct SecondView {
    Arena arena;
    Error error;
    DwarfFile *main; /* NULL until it is needed */
} SecondView;

typedef struct Walk {
    DwarfReader reader;
    SymbolSearch search;
    DebugSearch places;
    const Library *library;
    const bool *wanted;
    Compiled *compiled;
    Gap gap;                  /* of every symbol, if the files are not all there */
    const char *missing_file; /* the last that was looked for in vain */
    DwarfFile *main, *package;
    SecondView second;
    VEC(DwarfFile *) files;
    uint32_t files_opened;
    bool sought_package;
    NumberMap package_units; /* split ID to 1 + the unit's index */
    NumberMap listed;        /* units that .debug_aranges speaks of */
    NumberMap visited;       /* unit offset to 1 + the gap it leaves */
    VEC(Covered) covered;
} Walk;

/* The work of `read_compiled`, in this process. A failure of any step sets `error`, and the last
 * then returns NULL. */
void *open_debug_info(Arena *arena, const DebugPlace *place, Error *error);

/* debug_info.c */
size_t unit_count(DwarfFile *file);
/* Inflates every section, but the line table only if asked. `file` may be NULL. */
bool prepare_whole(const DwarfFile *file, bool with_lines);
/* Returns the gap of a symbol that this unit should have described and did not. */
Gap visit_unit(Walk *walk, uint64_t offset);
/* Visits `covered` in order, and empties it. */
void visit_covered(Walk *walk);
void close_files(Walk *walk);

/* dwarf_share.c: the same, with half of the units left to a second walk if there are many. */
void visit_covered_in_halves(Walk *walk);
/* For a file that has been inflated whole. */
void prepare_second_view(Walk *walk);
void close_second_view(Walk *walk);

/* dwarf_cxx_api.c */
void read_cxx_api(Walk *walk);

/* dwarf_aliases.c: once every unit has been noted. */
void mend_aliases(Walk *walk);

/* dwarf_private_methods.c */
void find_uncalled_methods(Walk *walk);
