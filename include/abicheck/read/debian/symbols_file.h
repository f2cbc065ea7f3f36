/* Debian's list of each library's symbols, as deb-symbols(5) and deb-src-symbols(5) describe it. */
#pragma once

#include "abicheck/platform/target.h"
#include "abicheck/read/tree/tree.h"

typedef struct SymbolTags {
    const char *arches, *arch_bits, *arch_endian; /* NULL: any */
    bool is_optional;
    bool is_cxx;    /* the text is demangled */
    bool is_symver; /* the text is a version, and stands for all its symbols */
    bool is_regex;
    bool is_regex_first; /* that tag comes before the others, and so sees the plain NAME@VERSION */
} SymbolTags;

typedef struct ListedSymbol {
    const char *text; /* NAME@VERSION, unless the tags say otherwise */
    SymbolTags tags;
    Location where;
} ListedSymbol;

typedef struct ListedLibrary {
    const char *soname;
    VEC(ListedSymbol) symbols;
} ListedLibrary;

/* The version of a symbol that has none. */
#define BASE_VERSION "Base"

bool looks_like_symbols_file(const SourceFile *file);

/* Fills `libraries`, from SONAME to ListedLibrary. Included files are read through the tree. */
bool symbols_file_read(Tree *tree, const SourceFile *file, Map *libraries, Error *error);

bool is_listed_for(Arena *arena, const SymbolTags *tags, const Target *target);
