/* What C++ headers ask of a library. The front end mangles no name, so link/offers.c finds the
 * export for each of these by its demangled one. */
#pragma once

#include "abicheck/model/calls.h"
#include "abicheck/model/cxx_name.h"
#include "abicheck/model/library.h"

/* Whether a client of the headers can be bound to a C++ symbol, the surest first. */
typedef enum Offer {
    OFFER_UNKNOWN, /* no outline was read, or a part that could declare it was not */
    OFFER_PUBLIC,
    OFFER_THROUGH_INLINE, /* private, and named by code that clients compile */
    OFFER_COPY,           /* clients have its body too */
    OFFER_PRIVATE,
    OFFER_NONE,
    OFFER_COUNT
} Offer;

static inline bool clients_need(Offer offer)
{
    return offer == OFFER_PUBLIC || offer == OFFER_THROUGH_INLINE;
}

typedef struct OutlinedClass {
    Location where;
    bool is_defined, is_final;
    bool is_sealed; /* a private class that no client sees into, and so counts as not defined */
    /* Some virtual function is defined in the library, and so are the vtable and the typeinfo. */
    bool has_key_function;
} OutlinedClass;

/* A function or variable of a public header. */
typedef struct OutlinedSymbol {
    const char *signature; /* as the demangler would print it, as far as its types are known */
    CxxName name;
    struct OutlinedSymbol *next;          /* of its name */
    struct OutlinedSymbol *next_declared; /* the same, past all instances */
    OutlinedClass *owner;                 /* NULL unless it is a member */
    TypeId type;
    Location where;
    SymbolKind kind;
    Offer offer;
    Calls calls;
    bool starts_constant; /* a thread-local whose clients call no initializer */
    bool is_called;       /* inline code may name it */
    bool has_body_apart;  /* in another header, which clients need not include */
    bool is_template;     /* or a member of one: it stands for every instance */
    bool is_instance; /* an `extern template` or a specialization; of a class if it has no type */
    bool is_specialization; /* an explicit one, whose body clients have */
    bool is_optional;       /* a library may well lack it, as it does a pure virtual function */
    bool is_shared; /* an inline variable that can be written: the loader makes one of all copies */
    bool is_virtual, is_pure, is_private, is_hidden;
    bool is_conditional, is_beta, is_deprecated;
} OutlinedSymbol;

/* The maps are keyed by qualified names without template arguments. */
typedef struct Outline {
    VEC(OutlinedSymbol *) symbols; /* in the order of their declarations */
    Map by_name;                   /* to the latest of a name's symbols */
    Map classes;                   /* to an OutlinedClass */
    Map namespaces;
    /* The words of declarations that were skipped. The number of each is 0 if template arguments
     * follow it everywhere. */
    Map unread_names;
    bool is_read;
    bool has_local_statics; /* in inline code */
    bool has_details;       /* see FACT_CXX_DETAILS */
    bool is_partial;        /* an unknown macro or an unread file may declare anything */
} Outline;
