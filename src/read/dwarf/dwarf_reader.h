/* The state shared by the parts that turn DWARF into the model. */
#pragma once

#include "die.h"

#include "abicheck/read/library/debug_format.h"

/* How far a record is from what the headers show. */
typedef enum ClassReach {
    REACH_NONE,
    REACH_PRIVATE,
    REACH_UNLISTED,
    REACH_PUBLIC,
    /* What a C++ API reaches has rules of its own. */
    REACH_CLASS,
    REACH_CLASS_INSIDE, /* through a private member, or from a copy of inline code */
} ClassReach;

/* Of a class with its primary bases. */
typedef struct VtableShape {
    uint32_t slot_count, destructor_slot;
    bool has_destructor;
    bool is_unknown; /* a base is only declared */
} VtableShape;

typedef struct TypeOrigin {
    DieRef entry; /* of a record not yet read */
    VtableShape vtable;
    uint32_t stated_align;
    uint32_t method_count; /* of those that have a body somewhere, or are pure */
    uint16_t ways_reached; /* a bit for each reach, by value and not */
    bool runs_code;        /* when it is copied or destroyed */
    bool has_nested_classes;
    bool stands_for_many;         /* instances of a template */
    bool is_returned, is_operand; /* by exports: as a pointer; as `this` or a reference */
    bool is_settled;
    uint8_t stated_passing; /* DW_CC_pass_by_value or DW_CC_pass_by_reference; else 0 */
} TypeOrigin;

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

typedef struct Visit {
    TypeId type;
    ClassReach reach;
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
    Map declared_only; /* public records met without a definition; the value is set once found */
    Map strings;

    Scopes scopes;
    Map shared_types;    /* a qualified name to the one node for it */
    Map private_methods; /* the symbols of those that are not virtual, if there are no headers */
    bool owns_standard, has_own_headers;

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

static inline bool reads_classes(const DwarfReader *reader)
{
    return reader->options->reads_classes;
}

static inline ClassReach reach_of_c_export(const DwarfReader *reader)
{
    return reads_classes(reader) && reader->options->has_headers ? REACH_CLASS : REACH_PUBLIC;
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
/* The node for a qualified name, which need not have an entry anywhere. */
TypeId declared_class(DwarfReader *reader, const char *name);
/* A split unit's must be asked for while its skeleton is at hand. */
const Strings *files_of(DwarfReader *reader, const Die *die);
Location entry_location(DwarfReader *reader, const Die *die, const DieFacts *facts);
/* Even without `needs_files`. */
Location record_location(DwarfReader *reader, TypeId id);
bool is_byte_swapped(const DwarfReader *reader, DieRef type);
TypeOrigin *origin_of(DwarfReader *reader, TypeId id);
const char *keep_string(DwarfReader *reader, const char *text);
/* Moves the top of `reader->members`, from `first` on, into `type`. */
void pop_members(DwarfReader *reader, size_t first, Type *type);

/* dwarf_scopes.c. The names last as long as `reader->scratch`. */
UnitScope *note_unit(DwarfReader *reader, DieRef unit);
/* Of those directly in it. Every query does this as far as it needs. */
void list_scopes(DwarfReader *reader, UnitScope *scope);
/* Of a record or enum; NULL if it has no name, or is local to a function. */
const char *qualified_name(DwarfReader *reader, const Die *die);
const char *enclosing_name(DwarfReader *reader, const Die *die);
const char *name_in(DwarfReader *reader, const char *scope, const char *name);
/* Among the units noted before the first call. */
DieRef find_definition(DwarfReader *reader, const char *name);

/* dwarf_members.c */
void read_members(DwarfReader *reader, TypeId id);

/* dwarf_copying.c: whether the record itself, apart from its parts, is passed by address. */
void note_copying(DwarfReader *reader, Copying *copying, const Die *member, const DieFacts *facts,
                  const char *record);
bool copying_runs_code(const Copying *copying);
bool forbids_bitwise_copy(const Copying *copying);

/* dwarf_records.c */
/* What the headers say of a record. `name` may be NULL. */
ClassReach listed_reach(const DwarfReader *reader, const char *name);
void plan_visit(DwarfReader *reader, Visit visit);
void read_reached_records(DwarfReader *reader, TypeId root, ClassReach reach);

/* dwarf_classes.c */
void look_for_own_headers(DwarfReader *reader);
bool is_private_class(DwarfReader *reader, TypeId id, ClassReach reach);
void note_handles(DwarfReader *reader, TypeId function);
void visit_class(DwarfReader *reader, Visit visit);
/* NO_TYPE if no unit defines it. */
TypeId type_defined_as(DwarfReader *reader, const char *name);
/* Those of the headers, whether or not an export reaches them. */
void read_declared_classes(DwarfReader *reader);
/* Whether a class that a C function hands out is there to be called, and is no mere handle. */
bool is_interface(DwarfReader *reader, TypeId id);
bool is_sealed(const DwarfReader *reader, const Type *record);
void seal_standard_classes(DwarfReader *reader);

/* dwarf_settle.c */
void settle_records(DwarfReader *reader);
