/* What the headers' own macros and inline functions do with a name. Clients compile that code, so
 * it is evidence against a guess that they leave the name alone. */
#pragma once

#include "abicheck/base/map.h"

typedef enum CodeUse {
    CODE_READS,      /* a member; storing 0 in one does not count */
    CODE_ALLOCATES,  /* a type, as a variable or by its size */
    CODE_SIZES_BY,   /* a constant, as a bound, a stride or a base */
    CODE_PASSES,     /* a constant, to a function */
    CODE_WARNS_WITH, /* a string, as the text of a deprecation */
    CODE_TESTS,      /* a constant, in an #if */
    CODE_USE_COUNT
} CodeUse;

/* For each use, a set of names without their scopes. */
typedef struct CodeUses {
    Map names[CODE_USE_COUNT];
} CodeUses;

static inline bool code_uses(const CodeUses *uses, CodeUse use, const char *name)
{
    return name && map_has(&uses->names[use], name);
}
