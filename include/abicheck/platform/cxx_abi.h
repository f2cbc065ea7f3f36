/* What each C++ ABI decides beside the layout of a class. */
#pragma once

#include "abicheck/base/arena.h"
#include "abicheck/model/cxx_name.h"

typedef struct CxxAbi {
    const char *mangling_prefix;
    /* The parts of a symbol that has the prefix. NULL if we cannot read this ABI's names. */
    CxxName (*read_name)(Arena *arena, const char *symbol);
    unsigned destructor_slots; /* that a virtual destructor takes in a vtable */
    bool has_known_rules;      /* we can work out slots and the layout of any class from a header */
} CxxAbi;

extern const CxxAbi itanium_abi, microsoft_abi;

/* The ABI that has mangled this name; NULL for a C name. */
const CxxAbi *mangler_of(const char *symbol);

static inline bool is_mangled(const char *symbol)
{
    return mangler_of(symbol) != NULL;
}

/* Whether it is mangled by an ABI whose names we cannot read. */
bool has_unknown_mangling(const char *symbol);
/* Its role is CXX_UNREADABLE for a C name too. */
CxxName cxx_name_of_symbol(Arena *arena, const char *symbol);
