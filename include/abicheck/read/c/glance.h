/* What a header is about, from its tokens alone: no macro is expanded, and every branch counts. */
#pragma once

#include "abicheck/base/source_file.h"
#include "abicheck/read/c/spellings.h"

typedef struct HeaderGlance {
    Strings includes;
    /* The identifiers outside every body, each once, but for parameters' names. Among them are
     * those of what it declares, even through a macro. */
    Strings names;
    /* Those of them that stand before a body or a list of bases, or before the parameters of a
     * function that is neither inline nor a member. */
    Strings heads;
    bool may_stop; /* it has an #error, as one does that only its umbrella may include */
} HeaderGlance;

/* The result lives in the arena of `spellings`. */
HeaderGlance glance_at_header(Spellings *spellings, const SourceFile *file);

/* Whether the C library, the compiler or the kernel has a header that is included by this name. */
bool is_system_header_name(const char *name);
