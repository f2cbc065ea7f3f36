/* A library's public ABI, from its binary, its headers or both: what a snapshot stores and what
 * `diff` compares. */
#ifndef ABICHECK_MODEL_ABI_H
#define ABICHECK_MODEL_ABI_H

#include "abicheck/model/library.h"
#include "abicheck/model/unit.h"

typedef struct Entry {
    Symbol symbol; /* from a header alone, only its name and kind */
    TypeId type;   /* NO_TYPE when nothing tells it */
    Gap gap;       /* why the type was not taken from, or held against, debug info */
    Location where;
    bool is_declared;
    bool is_conditional;
    bool is_beta;
} Entry;

typedef struct Abi {
    const SourceFile *file;
    TypeGraph *types; /* what the entries reach, and every type of the public headers */
    const char *soname;
    VEC(Entry) entries;  /* sorted by name and version */
    Constants constants; /* sorted by name */
    Strings missing_includes;
    bool has_library, has_headers;
    bool offers_cxx; /* mangled names are part of the API, not leaks */
} Abi;

void abi_sort(Abi *abi);

#endif
