/* Matches a library's exports to the entries that define them. */
#pragma once

#include "dwarf_reader.h"

/* Higher is surer. */
typedef enum Match {
    MATCH_NONE,
    MATCH_RESOLVER,         /* an ifunc, by what its resolver returns */
    MATCH_ANOTHERS_ADDRESS, /* an alias, or a function that the linker folded into another export */
    MATCH_ADDRESS,
    MATCH_NAME, /* a definition without an address, as a folded function has */
    MATCH_VERSIONED_ADDRESS,
    MATCH_BOTH,
} Match;

typedef struct Wanted {
    const Symbol *symbol;
    CompiledSymbol *result;
    struct Wanted *next_of_name;
    Match match;
    bool has_other_versions;
} Wanted;

typedef struct SymbolSearch {
    DwarfReader *reader;
    VEC(Wanted) wanted; /* sorted by address */
    Map by_name;
    size_t unsure;        /* how many a search of every unit might still improve */
    size_t unsure_locals; /* of those, the static variables inside functions */
    bool seeks_records;   /* the definitions of `reader->declared_only`, instead of symbols */
    bool searches_all;    /* the units that should hold the symbols have been tried */
    bool names_only;      /* symbols do not hold the addresses of their code */
    bool has_indirect;    /* a wanted ifunc is described at another address than its symbol's */
    bool enters_standard; /* a wanted symbol is in `std` */
    bool saw_clang_cxx;
} SymbolSearch;

void symbol_search_init(SymbolSearch *search, DwarfReader *reader, const Library *library,
                        const bool *wanted, Compiled *compiled);

/* The first wanted symbol at or after an address; the end of `wanted` if there is none. */
Wanted *wanted_from(const SymbolSearch *search, uint64_t address);

void raise_match(SymbolSearch *search, Wanted *wanted, Match match);

/* Returns whether the unit describes any type. */
bool search_unit(SymbolSearch *search, const Die *unit);
