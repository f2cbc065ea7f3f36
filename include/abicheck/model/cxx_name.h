/* The parts of a C++ name, whether the demangler or the front end spelled it. */
#ifndef ABICHECK_MODEL_CXX_NAME_H
#define ABICHECK_MODEL_CXX_NAME_H

#include "abicheck/base/text.h"

/* What a symbol is to the thing that it is named after. */
typedef enum CxxRole {
    CXX_UNREADABLE,
    CXX_ITSELF,
    CXX_COMPANION,   /* a thunk or a clone of a function */
    CXX_CLASS_TABLE, /* a vtable, a table of vtables, or typeinfo */
    CXX_LOCAL,       /* a guard, a static local or the like, which no client is bound to */
} CxxRole;

/* The examples are for `kit::Box<long>::resize(std::string const&, int) const`. */
typedef struct CxxName {
    CxxRole role;
    const char *plain;  /* kit::Box::resize */
    const char *own;    /* resize */
    const char *key;    /* kit::Box<long>::resize(string const&,int)const */
    size_t name_length; /* of the key, before the parameters */
    unsigned parameter_count;
    bool is_function, is_const;
    bool has_arguments;     /* it is an instance of a template, or a member of one */
    bool has_own_arguments; /* an instance itself */
} CxxName;

/* Headers alone name a C++ symbol by its signature. */
static inline bool is_signature(const char *name)
{
    return strpbrk(name, ":(<") != NULL;
}

CxxName cxx_name_of_signature(Arena *arena, const char *signature);
CxxName cxx_name_of_symbol(Arena *arena, const char *symbol);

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

/* A pattern with `::` is also held against the plain name of a C++ symbol, or of a vtable's class.
 */
bool patterns_select_symbol(const Strings *patterns, const char *symbol);

/* `kit::Box` for a name whose `plain` is `kit::Box::resize`; "" at the top level. */
const char *cxx_scope_of(Arena *arena, const CxxName *name);

#endif
