#pragma once

#include "abicheck/model/abi.h"

typedef VEC(const Entry *) EntryList;

/* The C++ entries of the new side. */
typedef struct Signatures {
    Arena *arena;
    Map by_key;            /* to an EntryList: a constructor has several symbols */
    Map unexplained_names; /* of exports that no header spells */
    bool has_unreadable;   /* a name that we cannot demangle may be any */
} Signatures;

typedef struct SignatureMatch {
    enum {
        SIGNATURE_FOUND,
        SIGNATURE_LOST,
        SIGNATURE_UNSURE,  /* only a compiler could tell */
        SIGNATURE_IMPLIED, /* a vtable, a thunk or the like, which no declaration names */
    } kind;
    EntryList entries;
} SignatureMatch;

bool is_cxx_entry(const Entry *entry);
CxxName name_of_entry(Arena *arena, const Entry *entry);
bool has_declaration_of_its_own(Arena *arena, const Entry *entry);
/* Without parameters and template arguments. */
const char *plain_name_of(Arena *arena, const Entry *entry);
Signatures index_signatures(Arena *arena, const Abi *abi);
SignatureMatch match_signature(const Signatures *signatures, const Entry *older);
