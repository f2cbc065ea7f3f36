/* The state shared by the parts of reading a snapshot: its lines, their meaning, and their types.
 */
#pragma once

#include "abicheck/model/abi.h"

/* The words of each `parameters`, `uses` or `slot` line that adds to the line above it. */
typedef VEC(Strings) ExtraLines;

/* "keyword name attributes: type" or "keyword name attributes = value" */
typedef struct Line {
    Strings words;
    const char *rest; /* after the `:` or `=`; NULL if there is neither */
    ExtraLines details;
    const char *header; /* of the section that it is in, or NULL */
    Location where;
    bool is_member;
    bool is_building;
    TypeId type; /* that it defines, once built */
} Line;

typedef struct SnapshotReader {
    Arena *arena;
    Abi *abi;
    Error *error;
    VEC(Line) lines;
    Map definitions; /* "struct box" or "typedef box_t" to its Line */
    unsigned depth;
} SnapshotReader;

/* Takes the lines of one view, NULL for the first. Returns the names of all the further ones. */
Strings split_lines(SnapshotReader *reader, const SourceFile *file, const char *view);

/* Keeps the first error. Returns NO_TYPE. */
TypeId malformed(SnapshotReader *reader, const Line *line, const char *cause);

/* "" past the last word. */
const char *word_at(const Line *line, size_t index);
/* "" for a plain flag, NULL if absent. */
const char *attribute(const Line *line, const char *name);
bool flag(const Line *line, const char *name);
/* 0 if absent. */
uint64_t number(SnapshotReader *reader, const Line *line, const char *name, uint64_t largest);
uint64_t parse_number(SnapshotReader *reader, const Line *line, const char *text, uint64_t largest);
/* The index of the first of `words` that is among the attributes; else 0. */
uint8_t chosen_word(const Line *line, const char *const *words);
void allow_only(SnapshotReader *reader, const Line *line, const char *names);
/* Those that start with `keyword`, without it. */
ExtraLines details_of(const SnapshotReader *reader, const Line *line, const char *keyword);

/* Without their escapes. A name also loses its place, and is NULL if it is only that. */
const char *plain_word(const SnapshotReader *reader, const char *word);
const char *plain_name(const SnapshotReader *reader, const char *word);
Strings plain_words(const SnapshotReader *reader, const Strings *words, size_t first);

/* The type that `line->rest` spells. */
TypeId read_spelled_type(SnapshotReader *reader, const Line *line);

/* The node that a definition's line stands for, built now if it is a typedef. */
TypeId defined_type(SnapshotReader *reader, Line *line);
