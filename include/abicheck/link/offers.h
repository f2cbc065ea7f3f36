/* Which of a library's C++ exports its headers offer, and under which declaration. */
#pragma once

#include "abicheck/model/unit.h"

typedef struct OfferedExport {
    Offer offer;
    const OutlinedSymbol *declaration; /* the likeliest; NULL if none */
    bool is_shared; /* a static variable of an inline function that the headers define */
    bool is_exact;  /* it has the very signature of the declaration */
} OfferedExport;

typedef struct Offers {
    VEC(OfferedExport) exports; /* in the library's order; none unless the headers offer C++ */
    Map found;                  /* the keys of the declarations that some export may stand for */
} Offers;

/* In the library's order. */
const CxxName *demangle_exports(Arena *arena, const Library *library);

/* `headers` may be NULL. So may `names`, if the exports have not been demangled yet. */
Offers find_offers(Arena *arena, const Library *library, const CxxName *names, const Unit *headers);

static inline OfferedExport offered_export(const Offers *offers, size_t index)
{
    return index < offers->exports.count ? offers->exports.items[index] : (OfferedExport){0};
}

/* Whether clients cannot do without an export for this declaration, and its name is no template. */
bool needs_one_export(const OutlinedSymbol *symbol);
