/* The one reader of names that the Itanium C++ ABI has mangled. What their first letters say is
 * told without the demangler, which would take most of a run on a library of many exports. */
#pragma once

#include "abicheck/model/cxx_name.h"
#include "abicheck/model/library.h"
#include "abicheck/platform/cxx_abi.h"

#include <string.h>

static inline bool is_typeinfo(const char *symbol)
{
    return starts_with(symbol, "_ZTI");
}

#define FUNCTION_LOCAL_PREFIX "_ZZ"

/* A static variable of an inline function, which the library shares with its clients. */
static inline bool is_local_variable(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_DATA && starts_with(symbol->name, FUNCTION_LOCAL_PREFIX);
}

/* The plain name of the function that has such a variable; NULL if it cannot be read. */
const char *function_around(Arena *arena, const char *symbol);
/* What runs the initializer of a thread-local variable. Clients refer to it weakly. */
static inline bool is_thread_initializer(const char *symbol)
{
    return starts_with(symbol, "_ZTH");
}
const char *thread_initializer_of(Arena *arena, const char *variable);

/* Whether two names are those of one constructor or destructor: C1 and C2, or D1 and D2. */
bool are_variants(const char *first, const char *second);

/* The names that may construct a base (C2) where `symbol` constructs a whole object (C1). */
Strings base_variants_of(Arena *arena, const char *symbol);

/* Of a function or variable outside every namespace, and of one inside a namespace or class. */
bool is_global_cxx_name(const char *symbol);
bool is_nested_name(const char *symbol);
/* Rather than of a pointer, a function, an integer or a standard class. */
bool is_typeinfo_of_own_class(const char *symbol);
/* What the typeinfo of a class with one base points to, even if it is hidden itself. */
#define SINGLE_BASE_TYPEINFO "_ZTVN10__cxxabiv120__si_class_type_infoE"

/* What any library imports that has the typeinfo of a class, and what one does that throws. */
bool serves_typeinfo(const char *import);
bool serves_throwing(const char *import);
