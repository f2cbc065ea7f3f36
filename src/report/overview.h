/* What every format opens with: the doubts, the verdict, the counts and the causes. */
#pragma once

#include "abicheck/report/report.h"

/* What a finding means to a reviewer, the gravest first. */
typedef enum Standing {
    STANDING_BREAKING,
    STANDING_UNVERIFIED,
    STANDING_ERROR,
    STANDING_ASSUMED,
    STANDING_SOURCE,
    STANDING_WARNING,
    STANDING_ACCEPTED,
    STANDING_WAIVED,
    STANDING_COMPATIBLE,
    STANDING_NOTE,
    STANDING_COUNT
} Standing;

Standing standing_of(const Finding *finding);
const char *standing_word(Standing standing);

typedef struct Listed {
    const Check *check;
    const Finding *finding;
} Listed;
typedef VEC(Listed) Listing;

/* Something that was not checked, or that the result could not rest on. */
typedef struct Doubt {
    const Check *check; /* the first that says so */
    size_t library_count;
} Doubt;

typedef struct Overview {
    VEC(Doubt) doubts;
    Strings advice;    /* the whole run's, and then that of the first libraries that break */
    size_t run_advice; /* how many are the whole run's */
    size_t counts[STANDING_COUNT];
    Listing findings; /* all of them: those that fail, and then by their standing */
    Listing causes;   /* those above a note; the first item of a list stands for the list */
} Overview;

Overview overview_of(Arena *arena, const Report *report);

bool is_doubt(const Check *check);

/* Its check's text, after its library or their number. */
const char *doubt_text(Arena *arena, const Doubt *doubt);
/* The same, and then its first findings. */
const char *doubt_in_full(Arena *arena, const Doubt *doubt);

/* "9 breaking, 1 assumed, 2 waived". Empty if there is nothing to count. */
const char *counts_text(Arena *arena, const Overview *overview);

/* The verdict, and the run's outcome where the verdict suggests the other one. */
const char *outcome_text(Arena *arena, const Report *report);

/* "abi diff: BREAKING" */
const char *report_title(Arena *arena, const Report *report);
/* "The check failed: 9 breaking, 1 assumed." */
const char *outcome_sentence(Arena *arena, const Report *report, const Overview *overview);

/* How many of the findings come before the compatible changes and the notes. */
size_t grave_count(const Overview *overview);

const char *cause_text(Arena *arena, Listed cause);
