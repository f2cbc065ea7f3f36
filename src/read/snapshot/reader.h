/* The state shared by the two halves of reading a snapshot: its lines, and the types in them. */
#ifndef ABICHECK_READ_SNAPSHOT_READER_H
#define ABICHECK_READ_SNAPSHOT_READER_H

#include "names.h"

/* "keyword name attributes: type" or "keyword name attributes = value" */
typedef struct Line {
    Strings words;
    const char *rest; /* after the `:` or `=`; NULL if there is neither */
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

/* Keeps the first error. Returns NO_TYPE. */
TypeId malformed(SnapshotReader *reader, const Line *line, const char *cause);

/* The type that `line->rest` spells. */
TypeId read_spelled_type(SnapshotReader *reader, const Line *line);

/* The node that a definition's line stands for, built now if it is a typedef. */
TypeId defined_type(SnapshotReader *reader, Line *line);

#endif
