/* How a client's source may call a C++ function, beyond what its type says. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MOST_COUNTED_ARGUMENTS = 31 };

typedef struct Calls {
    /* Bit N: it takes N arguments. A symbol has only those that its default arguments allow. */
    uint32_t counts;
    bool converts; /* a constructor or a conversion that is not `explicit` */
    bool is_protected;
    bool is_noexcept;
} Calls;
