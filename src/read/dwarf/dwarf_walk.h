/* One thread's way through a library's units. */
#pragma once

#include "dwarf_symbols.h"

/* A unit to visit, and the symbol that lies in its code. */
typedef struct Covered {
    uint64_t unit;
    Wanted *wanted; /* NULL if the unit is searched for any symbol that is still missing */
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

/* dwarf_walk.c */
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

/* dwarf_cxx_api.c: once the symbols have been found. */
void read_cxx_api(Walk *walk);
