/* What each C++ ABI decides beside the layout of a class, and what the names of either one say. */
#pragma once

#include "abicheck/base/arena.h"
#include "abicheck/base/text.h"
#include "abicheck/model/cxx_name.h"
#include "abicheck/model/library.h"

typedef struct CxxAbi {
    const char *mangling_prefix, *vtable_prefix;
    /*
     * Each takes a symbol that has the prefix. The role is CXX_UNREADABLE if it does not demangle.
     */
    CxxName (*read_name)(Arena *arena, const char *symbol);
    const char *(*family)(Arena *arena, const char *symbol);
    bool (*is_compiler_made)(const char *symbol);
    bool (*is_class_table)(const char *symbol);
    bool (*is_function_local)(const char *symbol);
    unsigned destructor_slots; /* that a virtual destructor takes in a vtable */
    bool imports_inline_code;  /* clients call the library's copy of it, if that is exported */
    bool names_hold_access;    /* of a member, so that a change of access renames it */
} CxxAbi;

extern const CxxAbi itanium_abi, microsoft_abi;

/* The ABI that has mangled this name; NULL for a C name. */
const CxxAbi *mangler_of(const char *symbol);

static inline bool is_mangled(const char *symbol)
{
    return mangler_of(symbol) != NULL;
}

/* Its role is CXX_UNREADABLE for a C name too. */
CxxName cxx_name_of_symbol(Arena *arena, const char *symbol);
/* What a name belongs to: a C++ name's outermost namespace, as "std::", or a C name's prefix. */
const char *name_family(Arena *arena, const char *name);
#define GLOBAL_FAMILY "(global C++)"

bool is_vtable(const char *symbol);
/* A vtable, a table of vtables or of virtual bases, a typeinfo or the name in one. */
bool is_class_table(const char *symbol);
/* Those, and thunks, guards and the like: what no source declares, so that it has no type. */
bool is_compiler_made(const char *symbol);
/* A static variable, a class or a lambda inside a function, or the guard of one. */
bool is_function_local(const char *symbol);
/* The plain name of the type that a vtable or typeinfo is for. */
const char *type_name_of_table(Arena *arena, const char *symbol);

bool is_standard_symbol(const char *symbol);
/* A symbol in `std` that is not the library's own, as its `std::hash<Key>::operator()` would be. */
bool is_from_standard_library(const Symbol *symbol);
