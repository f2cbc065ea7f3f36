/*
 * Decides, for debug info of any format, which records are read, and completes those that were.
 *
 * A format makes a node for each record that it meets, marked `is_unread`. These functions walk
 * from the exports, and ask the format for the members of each record that clients can see into.
 */
#pragma once

#include "abicheck/read/library/debug_format.h"

/* How the walk has come to a type. That decides which of the records behind it are read. */
typedef enum ClassReach {
    REACH_NONE,
    REACH_UNLISTED,     /* through a C record that no header defines */
    REACH_PUBLIC,       /* from a C export, or through a record that clients can see into */
    REACH_CLASS,        /* from a C++ export, or through a class */
    REACH_CLASS_INSIDE, /* through a private member, or from a copy of inline code */
} ClassReach;

/* The vtable of a class, with the slots that it inherits from its primary bases. */
typedef struct VtableShape {
    uint32_t slot_count, destructor_slot;
    bool has_destructor;
    bool is_unknown; /* a base is only declared */
} VtableShape;

/* What is known of a type while it is being read, and has no place in its node. */
typedef struct TypeOrigin {
    VtableShape vtable;
    uint32_t stated_align;
    uint32_t method_count; /* of those that have a body somewhere, or are pure */
    uint16_t ways_reached; /* a bit for each reach, by value and not */
    bool runs_code;        /* when it is copied or destroyed */
    bool has_nested_classes;
    bool stands_for_many;         /* instances of a template */
    bool is_returned, is_operand; /* by exports: as a pointer; as `this` or a reference */
    bool is_settled;
    bool has_stated_passing; /* so its parts do not decide that */
} TypeOrigin;

typedef struct Visit {
    TypeId type;
    ClassReach reach;
    bool by_value;
    const char *alias; /* the typedef just passed */
} Visit;

/* What shows of a record before its members are read. */
typedef struct Outward {
    bool is_dynamic, has_data;
    bool is_class; /* it says `class`, or is a template's instance */
} Outward;

/* Each function gets the reader's `format`. */
typedef struct RecordSource {
    void (*read_members)(void *format, TypeId id);
    Location (*locate)(void *format, TypeId id); /* NULL if each node has its place already */
    Outward (*outward)(void *format, TypeId id);
    /* NO_TYPE if nothing defines that qualified name. */
    TypeId (*defined_as)(void *format, const char *name);
} RecordSource;

typedef struct RecordReader {
    const RecordSource *source;
    void *format;
    Arena *scratch;
    Error *error;
    const DebugOptions *options;
    TypeGraph *types;
    VEC(TypeOrigin) origins; /* by TypeId */
    VEC(Visit) visits;
    Map declared_only; /* public records met without a definition; the value is set once found */
    Map shared_types;  /* a qualified name to the one node for it */
    bool owns_standard, has_own_headers;
    bool omits_definitions; /* the unit being read may only declare a record that it saw whole */
} RecordReader;

static inline ClassReach reach_of_c_export(const RecordReader *reader)
{
    return reader->options->reads_classes && reader->options->has_headers ? REACH_CLASS
                                                                          : REACH_PUBLIC;
}

static inline TypeId type_defined_as(RecordReader *reader, const char *name)
{
    return reader->source->defined_as(reader->format, name);
}

RecordReader record_reader(const RecordSource *source, void *format, Arena *scratch, Error *error,
                           const DebugOptions *options, TypeGraph *types, const Library *library);

/* Valid until the next call. */
TypeOrigin *origin_of(RecordReader *reader, TypeId id);
void read_reached_records(RecordReader *reader, TypeId root, ClassReach reach);
/* Of the standard library: it keeps only what its size and passing need. */
bool is_sealed(const RecordReader *reader, const Type *record);
/* Sets `has_own_headers` if this file, which the debug info names, is a header of the library. */
void note_source_file(RecordReader *reader, const char *path);
/* For a C++ API, once each export has its type. */
void read_exported_classes(RecordReader *reader, const Library *library, const bool *wanted,
                           Compiled *compiled);
/* The last step: alignments, passing, and the slots of destructors. */
void settle_records(RecordReader *reader);
