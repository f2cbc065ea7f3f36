#pragma once

#include "abicheck/base/limits.h"
#include "abicheck/base/text.h"
#include "abicheck/platform/target.h"
#include "abicheck/read/records/records.h"

static inline bool reads_classes(const RecordReader *reader)
{
    return reader->options->reads_classes;
}

static inline void read_members(RecordReader *reader, TypeId id)
{
    reader->source->read_members(reader->format, id);
}

static inline Outward outward_of(RecordReader *reader, TypeId id)
{
    return reader->source->outward(reader->format, id);
}

/* What the headers say of a record. */
typedef enum Listing { NOT_LISTED, LISTED_OPAQUE, LISTED_OPEN } Listing;

/* reach.c. `name` may be NULL. */
Listing listing_of_record(const RecordReader *reader, const char *name);
void plan_visit(RecordReader *reader, Visit visit);

/* class_reach.c */
bool is_private_class(RecordReader *reader, TypeId id, ClassReach reach);
/* Notes which classes a function hands out by pointer, and which it takes as `this` or a reference.
 */
void note_handles(RecordReader *reader, TypeId function);
void visit_class(RecordReader *reader, Visit visit);
/* Reads the classes that the headers define, whether or not an export reaches them. */
void read_declared_classes(RecordReader *reader);
/* Whether a class that a C function hands out is there to be called, and is no mere handle. */
bool is_interface(RecordReader *reader, TypeId id);
void seal_standard_classes(RecordReader *reader);
