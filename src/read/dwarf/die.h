/* Debugging information entries. Everything that talks to libdwarf is behind this header.
 *
 * The first failure sets the shared Error, and from then on every call finds nothing. */
#pragma once

#include "debug_object.h"

#include <dwarf.h>

typedef struct DwarfFile DwarfFile;

/* `file` is NULL for an attribute that is absent. */
typedef struct DieRef {
    DwarfFile *file;
    uint64_t offset;
    bool in_types; /* in .debug_types */
} DieRef;
typedef VEC(DieRef) DieRefs;

typedef struct Die {
    DwarfFile *file;
    struct Window *window;
    void *handle;    /* NULL when there is no entry */
    uint64_t offset; /* in its window */
    unsigned tag;
} Die;

typedef struct Number {
    uint64_t value;
    bool is_present;
} Number;

/* The attributes that we use. Strings point into the sections. */
typedef struct DieFacts {
    const char *name, *linkage_name;
    DieRef type, origin, specification, signature, containing_type;
    Number byte_size, bit_size, bit_offset, data_bit_offset, member_offset, value, upper_bound,
        count;
    Number address; /* of code, or of a variable */
    uint64_t encoding, endianity, alignment, convention, line, defaulted, accessibility;
    Number file_index, slot;
    bool is_declaration, is_external, is_prototyped, is_vector, has_ranges;
    bool has_dynamic_bound, is_artificial, is_deleted, is_virtual, is_for_lvalues, is_for_rvalues;
} DieFacts;

typedef struct UnitFacts {
    const char *producer, *compiled_in, *split_name;
    uint64_t language, address_base, split_id;
    Number line_table;
} UnitFacts;

typedef struct AddressRange {
    uint64_t begin, end;
} AddressRange;
typedef VEC(AddressRange) AddressRanges;

struct DwarfFile {
    Arena *arena;
    Error *error;
    DebugObject *object;
    uint32_t index;       /* among the files of one library */
    DwarfFile *alternate; /* holds what dwz moved out of this file */
    Bytes addresses;      /* for the split unit being read: its part of the library's .debug_addr */
    VEC(uint64_t) unit_offsets; /* the units found so far, and the end of the last */
    struct DwarfHandle *handle;
};

/* Borrows `object`. A file of strings alone opens too, and has no units. */
DwarfFile *dwarf_file_open(Arena *arena, DebugObject *object, uint32_t index, Error *error);
void dwarf_file_close(DwarfFile *file);

/* Extends `unit_offsets`, and inflates, until the unit that holds `offset` is whole. */
bool dwarf_file_reach(DwarfFile *file, uint64_t offset);

/* The type that each type unit describes. */
DieRefs dwarf_file_unit_types(DwarfFile *file);

/* 0 if no whole unit starts there. */
size_t dwarf_file_unit_size(DwarfFile *file, uint64_t unit_offset);
/* Lets the pages of a unit that has been read leave memory, if they can be read again. */
void dwarf_file_forget_unit(DwarfFile *file, uint64_t unit_offset);

/* Sets the error, unless it is set. Returns false. */
bool dwarf_file_corrupt(DwarfFile *file, const char *cause);

Die die_of_unit(DwarfFile *file, uint64_t unit_offset);
Die die_at(DieRef ref);
Die die_child(const Die *parent);
void die_advance(Die *die); /* to its next sibling */
void die_release(Die *die);
DieRef die_ref(const Die *die);
DieRef die_unit(const Die *die);

#define die_each_child(child, parent)                                                              \
    for (Die child = die_child(parent); (child).handle; die_advance(&(child)))

/* Entries of one unit that have one shape have the same attributes. */
unsigned die_shape(const Die *die);
bool die_has(const Die *die, unsigned attribute);
const char *die_name(const Die *die);
Number die_code_address(const Die *die);
void die_read(const Die *die, DieFacts *facts);
UnitFacts die_read_unit(const Die *unit);

/* The code that an entry covers. `unit_base` is its unit's low address. */
void die_ranges(const Die *die, uint64_t unit_base, Arena *arena, AddressRanges *ranges);

/* A unit's source files, indexed as DW_AT_decl_file counts them. Unknown ones are NULL. */
Strings die_source_files(const Die *unit, Arena *arena, Map *pool);
