/* Persistent IDs: numbers that things get from their position in a list, and must keep. */
#pragma once

#include "abicheck/model/location.h"

typedef struct NumberedName {
    uint64_t number;
    const char *name; /* as written, scopes and template arguments included; NULL if not known */
    Location where;
    Strings words; /* the identifiers of its registration */
    bool is_retired;
} NumberedName;
typedef VEC(NumberedName) NumberedNames;
