/* Running the tool on input that could exhaust it. */
#ifndef TESTS_SUPPORT_BOUNDED_H
#define TESTS_SUPPORT_BOUNDED_H

#include "support/scratch.h"

#include <string.h>

/* AddressSanitizer reserves terabytes of address space. */
#ifdef ABICHECK_SANITIZE
#define MEMORY_BOUND ""
#else
#define MEMORY_BOUND "ulimit -v 1000000; "
#endif

/* The time-out only ends a hang. */
static inline Run bounded(const char *arguments)
{
    return run_shell(MEMORY_BOUND "timeout 120 \"$ABICHECK\" %s", arguments);
}

static inline char *repeated(const char *text, size_t count)
{
    size_t length = strlen(text);
    char *result = formatted("%*s", (int)(length * count), "");
    for (size_t i = 0; i < length * count; i++)
        result[i] = text[i % length];
    return result;
}

#endif
