/* The words that the formats share. */
#pragma once

#include "writer.h"

typedef enum Status { STATUS_PASS, STATUS_FAIL, STATUS_SKIP, STATUS_NOTE, STATUS_INFO } Status;

/* Plain text counts as STATUS_INFO. */
Status check_status(const Check *check);
const char *check_label(const Check *check);
/* "error", "warning" or "note". */
const char *severity_name(Severity severity);
/* The same, and a waived finding is a note. */
const char *finding_level(const Finding *finding);

/* The text, after the name of the check's library if it has one. */
const char *in_library(Arena *arena, const Check *check, const char *text);

/* "a, b, c and 140 more". `named`, which may be NULL, gets how many are spelled out. */
const char *first_names(Arena *arena, const Strings *names, size_t *named);

/* `text`, and the view of the headers that alone has the finding. */
const char *with_view(Arena *arena, const Finding *finding, const char *text);

/* The cause, with its values or its first names. */
const char *finding_headline(Arena *arena, const Finding *finding);
/* `text`, and then "; harmless if ..." if the finding assumes something. */
const char *with_assumption(Arena *arena, const Finding *finding, const char *text);

/* One line under a headline. */
typedef struct Statement {
    const char *label; /* NULL for an item of a list */
    const char *text;
} Statement;
typedef VEC(Statement) Statements;

/* What a finding says beyond its headline and its places. Unless `is_whole`, a list is cut and the
 * members that merely move share a line. */
Statements finding_statements(Arena *arena, const Finding *finding, bool is_whole);
/* Its shortened statements, and then its other place and its waiver. */
Statements finding_story(Writer *writer, const Finding *finding);
/* Its headline and its story, in lines, for formats that take plain text. */
const char *finding_paragraph(Writer *writer, const Finding *finding);
