/* What to do about a finding: mend it, or accept it. */
#pragma once

#include "overview.h"

static inline bool needs_remedy(const Finding *finding)
{
    return finding->severity > SEVERITY_NOTE && !finding->pardon.reason;
}

/* The manifest's or the check's own, else one for this kind of change, else the rule's. */
const char *finding_remedy(const Finding *finding);

/* The waivers that accept exactly this finding; none unless it fails. */
Strings suggested_waivers(Arena *arena, const Finding *finding);

/* A finding's `conventions`, or those of many, as a line of YAML for each key. */
Strings convention_lines(Arena *arena, const Strings *entries);

/* How to accept the changes between two releases that fail the run. */
typedef struct Acceptance {
    const char *advice; /* NULL if there are none */
    Strings lines;      /* of YAML, to paste; a comment counts the findings that had no room */
} Acceptance;

Acceptance acceptance_of(Arena *arena, const Report *report, const Overview *overview,
                         size_t most_lines);
