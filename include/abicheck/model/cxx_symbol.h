/* What the start of a mangled name says of its symbol, in the Itanium C++ ABI. */
#ifndef ABICHECK_MODEL_CXX_SYMBOL_H
#define ABICHECK_MODEL_CXX_SYMBOL_H

#include "abicheck/base/text.h"
#include "abicheck/model/library.h"

static inline bool is_vtable(const char *symbol)
{
    return starts_with(symbol, "_ZTV");
}

static inline bool is_typeinfo(const char *symbol)
{
    return starts_with(symbol, "_ZTI");
}

/* One of those two, a table of vtables, or the name in a typeinfo. */
static inline bool is_class_table(const char *symbol)
{
    return starts_with(symbol, "_ZT") && symbol[3] && strchr("VITS", symbol[3]);
}

/* Those, and thunks, guards and the like: what no source declares, so that it has no type. */
bool is_compiler_made(const char *symbol);

/* A static variable, a class or a lambda inside a function, or the guard of one. */
bool is_function_local(const char *symbol);

/* A static variable of an inline function, which the library shares with its clients. */
static inline bool is_local_variable(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_DATA && starts_with(symbol->name, "_ZZ");
}

bool is_standard_symbol(const char *symbol);

/* A symbol in `std` that is not the library's own, as its `std::hash<Key>::operator()` would be. */
bool is_from_standard_library(const Symbol *symbol);

/* The plain name of the type that a vtable or typeinfo is for. */
const char *type_name_of_table(Arena *arena, const char *symbol);

/* A constructor or destructor, whose several symbols demangle to one name. */
bool has_variants(Arena *arena, const char *symbol);

/* Whether two names are those of one constructor or destructor: C1 and C2, or D1 and D2. */
bool are_variants(const char *first, const char *second);

#endif
