/* The state shared by the parts that turn DWARF into the model. */
#ifndef ABICHECK_READ_DWARF_DWARF_READER_H
#define ABICHECK_READ_DWARF_DWARF_READER_H

#include "die.h"

#include "abicheck/base/text.h"
#include "abicheck/read/dwarf/debug_info.h"

/* How far a record is from what the headers show. */
typedef enum Reach { REACH_NONE, REACH_PRIVATE, REACH_UNLISTED, REACH_PUBLIC } Reach;

typedef struct TypeOrigin {
    DieRef entry; /* of a record not yet read */
    uint32_t stated_align;
    uint8_t ways_reached; /* a bit for each reach, by value and not */
    bool is_settled;
} TypeOrigin;

typedef struct Visit {
    TypeId type;
    Reach reach;
    bool by_value;
    const char *alias; /* the typedef just passed */
} Visit;

typedef struct DwarfReader {
    Arena *arena;  /* for the result */
    Arena scratch; /* released when reading ends */
    Error *error;
    const DebugOptions *options;
    TypeGraph *types;

    NumberMap type_of_entry;
    NumberMap byte_swapped;  /* the entries of such scalars, and of arrays of them */
    VEC(TypeOrigin) origins; /* by TypeId */
    VEC(Visit) visits;
    Members members;   /* a stack, shared by nested lists */
    Map visibility;    /* name to Reach, from the headers */
    Map declared_only; /* public records met without a definition; the value is set once found */
    Map strings;

    bool needs_files;
    Map file_names;
    NumberMap file_of_path; /* to 1 + an index in `source_files` */
    VEC(SourceFile *) source_files;
    NumberMap files_of_unit; /* to 1 + an index in `file_lists` */
    VEC(Strings) file_lists;
    TypeId va_list;
    BuildFlags char_sign; /* of the last plain `char` that was read */
    unsigned depth;

    DieRef skeleton; /* of the split unit being read */
    /* Of the unit being read. */
    bool records_conventions;
    bool omits_definitions; /* it may only declare a record whose definition it saw */
    bool is_c;
} DwarfReader;

static inline uint64_t entry_key(DieRef ref)
{
    return (uint64_t)ref.file->index << 41 ^ (uint64_t)ref.in_types << 40 ^ ref.offset;
}

/* dwarf_types.c. An absent reference is `void`. Records come back unread. */
TypeId read_type(DwarfReader *reader, DieRef ref);
TypeId read_function_type(DwarfReader *reader, const Die *die, const DieFacts *facts);
Location entry_location(DwarfReader *reader, const Die *die, const DieFacts *facts);
/* Even without `needs_files`. */
Location record_location(DwarfReader *reader, TypeId id);
bool is_byte_swapped(const DwarfReader *reader, DieRef type);
TypeOrigin *origin_of(DwarfReader *reader, TypeId id);
const char *keep_string(DwarfReader *reader, const char *text);
/* Moves the top of `reader->members`, from `first` on, into `type`. */
void pop_members(DwarfReader *reader, size_t first, Type *type);

/* dwarf_copying.c: whether the record itself, apart from its parts, makes C++ pass it by address.
 */
bool forbids_bitwise_copy(DwarfReader *reader, const Die *record, const char *name);

/* dwarf_records.c */
void learn_visibility(DwarfReader *reader);
void read_reached_records(DwarfReader *reader, TypeId root);
void settle_records(DwarfReader *reader);

#endif
