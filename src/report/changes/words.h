/* The words for each kind of change, and for each of the judge's reasons. */
#pragma once

#include "abicheck/report/changes.h"

typedef enum Form {
    FORM_PLAIN,
    FORM_VALUES, /* the old and the new value stand beside it */
    FORM_SYMBOL, /* so they do, and it touches that one symbol */
    FORM_GROUP,  /* the symbols that have the same text make one finding */
} Form;

/* In `text`, {subject}, {before}, {after} and {detail} stand for those of the Change, {name} for
 * the demangled subject, {title} for that with its version or its kind, and {s} for the plural of
 * {detail}. For a pair of types the text is a phrase that follows the member's name. */
typedef struct ChangeWords {
    const char *text;
    Form form;
    const char *before, *after; /* for a change that has no values of its own */
} ChangeWords;

ChangeWords words_for(ChangeKind kind, Reason reason);
/* Completes "harmless if". NULL for any other reason. */
const char *assumption_text(Reason reason);
/* NULL if the reason has none of its own. */
const char *remedy_text(Reason reason);
/* NULL for UNKNOWN_NONE. */
const char *unknown_text(Unknown unknown);

/* A finding with all that the ruling decides, and the check that it belongs to. */
Finding ruled_finding(Ruling ruling, bool is_beta);
void add_offer(Arena *arena, Finding *finding, ConventionOffer offer);
Check *section_for(const Sections *sections, Ruling ruling);
/* "width moves", without the values. */
const char *describe_difference(Arena *arena, const Difference *difference);
/* All but the changes of a pair of types. */
void report_named_changes(Report *report, const Sections *sections, const Judgment *judgment);
/* Sets `today` in the findings that lie in the old side. */
void place_findings_in_new_side(const AbiComparison *abis, Check *const *checks, size_t count);
