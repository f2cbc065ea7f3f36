/* What `assemble.c` needs beyond C, to put the outline of C++ headers beside debug info. Debug info
 * decides the layout of each class that it describes, and the outline that of the others. */
#ifndef ABICHECK_LOAD_CXX_EVIDENCE_H
#define ABICHECK_LOAD_CXX_EVIDENCE_H

#include "abicheck/compare/compare.h"
#include "abicheck/load/offers.h"
#include "abicheck/model/abi.h"

/* Pairs each named type of the headers with its compiled namesake, since the way from a symbol to
 * a class may lead through a template, where the headers cannot follow. */
void compare_namesakes(Comparison *comparison);

/* The named types of a graph, by `cxx_key`. A definition wins over a declaration. */
Map types_by_cxx_key(Arena *arena, const TypeGraph *graph);

/* Gives a compiled class what only its declaration says. `built` owns its members. */
void keep_class_marks(Arena *scratch, Type *built, const Type *declared);

/* Makes a compiled instance as public as its template. False if clients have only the name of that.
 */
bool mark_instance(Arena *scratch, Type *instance, const Outline *outline);

void apply_offer(Entry *entry, OfferedExport offered);

/* Without its type. */
Entry signature_entry(const OutlinedSymbol *symbol);

#endif
