/* Demangles the names of Microsoft's compiler into the spelling that Itanium's have. */
#pragma once

#include "abicheck/base/arena.h"
#include "abicheck/model/cxx_name.h"
#include "abicheck/model/type.h"

typedef struct MicrosoftName {
    CxxRole role;             /* CXX_UNREADABLE if it does not demangle */
    const char *introduction; /* "vtable for ", or "" */
    const char *signature;    /* yard::Gauge::level(int) const */
    const char *remark;       /* what tells two tables of one class apart, or "" */
} MicrosoftName;

MicrosoftName demangle_microsoft(Arena *arena, const char *symbol);
