/* The state shared by the parts that turn DWARF into the model. */
#pragma once

#include "die.h"

#include "abicheck/read/library/debug_format.h"
#include "abicheck/read/records/records.h"

typedef struct UnitScope UnitScope;

typedef struct Scopes {
    VEC(UnitScope *) units;
    NumberMap unit_numbers; /* to 1 + an index in `units` */
    Map by_name;            /* to the last of a list of namesakes */
    Map indexed;            /* the names of the scopes whose children are in `by_name` */
    Map plain_names;        /* a name as written to its plain spelling */
    Map names;
    Text buffer;
} Scopes;

/* What a record's own member functions say of how it may be copied. */
typedef struct Copying {
    bool is_dynamic;
    unsigned with_body, defaulted; /* a bit for the destructor, and one for each kind of copying */
    bool has_deleted, has_usable;  /* of its copy and move constructors */
} Copying;

typedef struct DwarfReader {
    Arena *arena;  /* for the result */
    Arena scratch; /* released when reading ends */
    Error *error;
    const DebugOptions *options;
    TypeGraph *types;

    NumberMap type_of_entry;
    NumberMap byte_swapped; /* the entries of such scalars, and of arrays of them */
    VEC(DieRef) entries;    /* by TypeId: of a record */
    RecordReader records;
    Members members; /* a stack, shared by nested lists */
    Map strings;

    Scopes scopes;
    Map private_methods; /* the symbols of those that are not virtual, if there are no headers */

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
    bool is_c;
} DwarfReader;

static inline uint64_t entry_key(DieRef ref)
{
    return (uint64_t)ref.file->index << 41 ^ (uint64_t)ref.in_types << 40 ^ ref.offset;
}

static inline bool reads_classes(const DwarfReader *reader)
{
    return reader->options->reads_classes;
}

static inline bool is_c_language(uint64_t language)
{
    return language == DW_LANG_C89 || language == DW_LANG_C99 || language == DW_LANG_C11;
}

static inline bool is_record_tag(unsigned tag)
{
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

/* dwarf_types.c. An absent reference is `void`. Records come back unread. */
TypeId read_type(DwarfReader *reader, DieRef ref);
TypeId read_function_type(DwarfReader *reader, const Die *die, const DieFacts *facts);
/* The same without `this`, as its class declares it. */
TypeId read_method_type(DwarfReader *reader, const Die *die, const DieFacts *facts);

/* The source files of an entry's unit. For a split unit, `skeleton` must be its own. */
const Strings *files_of(DwarfReader *reader, const Die *die);
Location entry_location(DwarfReader *reader, const Die *die, const DieFacts *facts);
/* Unlike `entry_location`, it has an answer even if `needs_files` is false. */
Location record_location(DwarfReader *reader, TypeId id);
bool is_byte_swapped(const DwarfReader *reader, DieRef type);
DieRef *entry_of(DwarfReader *reader, TypeId id);
const char *keep_string(DwarfReader *reader, const char *text);
/* Moves the top of `reader->members`, from `first` on, into `type`. */
void pop_members(DwarfReader *reader, size_t first, Type *type);

/* dwarf_scopes.c. The names last as long as `reader->scratch`. */
UnitScope *note_unit(DwarfReader *reader, DieRef unit);
/* Lists the scopes directly inside this one, ahead of the queries that would do so anyway. */
void list_scopes(DwarfReader *reader, UnitScope *scope);
/* Of a record or enum; NULL if it has no name, or is local to a function. */
const char *qualified_name(DwarfReader *reader, const Die *die);
const char *enclosing_name(DwarfReader *reader, const Die *die);
const char *name_in(DwarfReader *reader, const char *scope, const char *name);
/* Among the units noted before the first call. */
DieRef find_definition(DwarfReader *reader, const char *name);

/* dwarf_members.c: makes `records` ready, once the reader has its options and types. */
void start_records(DwarfReader *reader, const Library *library);

/* dwarf_copying.c: whether the record itself, apart from its parts, is passed by address. */
void note_copying(DwarfReader *reader, Copying *copying, const Die *member, const DieFacts *facts,
                  const char *record);
bool copying_runs_code(const Copying *copying);
bool forbids_bitwise_copy(const Copying *copying);
