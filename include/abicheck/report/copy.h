/* Takes results out of a report whose arena, with all that was loaded, is about to be released. */
#pragma once

#include "abicheck/base/map.h"
#include "abicheck/report/report.h"

typedef struct Copier {
    Arena *arena;
    /* Copies each text, and may reword it. It is given NULL too. */
    const char *(*copy_text)(Arena *arena, const void *context, const char *text);
    const void *context;
    NumberMap copy_numbers; /* a shared thing's address to 1 + the index of its copy */
    VEC(const void *) copies;
} Copier;

/* The copy shares only its rules with the original. */
Check *copy_check(Copier *copier, const Check *check);
