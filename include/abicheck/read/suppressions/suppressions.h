/* A libabigail suppression file: INI sections, each of which is one rule. */
#pragma once

#include "abicheck/model/location.h"

typedef struct Property {
    const char *name;
    const char *value; /* without its escapes and comment; a list is left as it is written */
} Property;

typedef struct Suppression {
    const char *section; /* such as "suppress_type" */
    Location where;
    VEC(Property) properties;
} Suppression;
typedef VEC(Suppression) Suppressions;

bool suppressions_parse(Arena *arena, const SourceFile *file, Suppressions *suppressions,
                        Error *error);

/* The first value, or NULL. */
const char *property_of(const Suppression *suppression, const char *name);
