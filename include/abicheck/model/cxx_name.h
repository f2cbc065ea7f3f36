/* The parts of a C++ name. `platform` makes them from a symbol or a signature. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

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
    bool is_deleting;       /* of a destructor's symbols, the one that frees the object too */
} CxxName;
