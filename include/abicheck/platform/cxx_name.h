/* Takes a C++ name apart, whether the demangler or the front end spelled it. */
#pragma once

#include "abicheck/base/vec.h"
#include "abicheck/model/cxx_name.h"

#include <string.h>

/* Headers alone name a C++ symbol by its signature. */
static inline bool is_signature(const char *name)
{
    return strpbrk(name, ":(<") != NULL;
}

CxxName cxx_name_of_signature(Arena *arena, const char *signature);

/* The key from the parameters on. */
static inline const char *cxx_call_shape(const CxxName *name)
{
    return name->key + name->name_length;
}

/* For two of one name: whether all that tells them apart is how their types are spelled. */
bool may_be_same_overload(const CxxName *declared, const CxxName *other);

/* One spelling for what a header and the demangler write differently: no `std::`, no ABI tag, no
 * suffix on a number, and none of the standard library's default template arguments. */
const char *cxx_key(Arena *arena, const char *spelling);

/* `kit::Box::iterator` for `kit::Box<long>::iterator`. All conversions are `operator type`. */
const char *without_template_arguments(Arena *arena, const char *name);

/* A pattern with `::` may also match the plain name of a C++ symbol, or of a vtable's class.
 */
bool patterns_select_symbol(const Strings *patterns, const char *symbol);

/* The same, but no patterns at all select every symbol. */
static inline bool is_in_abi(const Strings *public_names, const char *symbol)
{
    return !public_names->count || patterns_select_symbol(public_names, symbol);
}

/* `kit::Box` for a name whose `plain` is `kit::Box::resize`; "" at the top level. */
const char *cxx_scope_of(Arena *arena, const CxxName *name);

bool is_constructor_or_destructor(Arena *arena, const CxxName *name);
/* One of those, or an operator. */
bool is_called_without_name(Arena *arena, const CxxName *name);
/* A word that its declaration has: the own name, its class's for a destructor, or `operator`. */
const char *word_in_source(const CxxName *name);
