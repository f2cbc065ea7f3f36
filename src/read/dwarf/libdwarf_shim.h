/* libdwarf, old or new, for the die*.c and dwarf_file.c files. Nothing else includes it. */
#pragma once

#include "die.h"

#include "abicheck/os/parallel.h"
#include "abicheck/os/worker.h"

#include <libdwarf.h>

/* libdwarf 0.1 and later renamed the object-access interface, and a few calls. */
#ifdef DW_LIBDWARF_VERSION_MAJOR
typedef Dwarf_Obj_Access_Interface_a AccessInterface;
typedef Dwarf_Obj_Access_Methods_a AccessMethods;
typedef Dwarf_Obj_Access_Section_a AccessSection;
typedef Dwarf_Small ByteOrder;
#if DW_LIBDWARF_VERSION_MAJOR == 0 && DW_LIBDWARF_VERSION_MINOR < 7
typedef Dwarf_Half SectionIndex;
#else
typedef Dwarf_Unsigned SectionIndex;
#endif
#define METHOD(name) .om_##name
#define SECTION_FIELD(name) .as_##name
#define BYTE_ORDER_OF(big) ((big) ? DW_END_big : DW_END_little)
#define FINISH(debug) dwarf_object_finish(debug)
#define FREE_RANGES dwarf_dealloc_ranges
#else
typedef Dwarf_Obj_Access_Interface AccessInterface;
typedef Dwarf_Obj_Access_Methods AccessMethods;
typedef Dwarf_Obj_Access_Section AccessSection;
typedef Dwarf_Endianness ByteOrder;
typedef Dwarf_Half SectionIndex;
#define METHOD(name) .name
#define SECTION_FIELD(name) .name
#define BYTE_ORDER_OF(big) ((big) ? DW_OBJECT_MSB : DW_OBJECT_LSB)
#define FINISH(debug) dwarf_object_finish(debug, &(Dwarf_Error){0})
#define FREE_RANGES dwarf_ranges_dealloc
#endif

enum { LONGEST_UNIT_LENGTH = 12 };

/* libdwarf finds an entry's unit by walking a list of all units before it, and dwz leaves
 * thousands. So each run of units gets a libdwarf handle whose .debug_info starts there. */
enum { UNITS_IN_WINDOW = 96 };

typedef struct Window {
    DwarfFile *file;
    uint64_t base;
    Dwarf_Debug debug;
    AccessInterface interface;
} Window;

typedef struct DwarfHandle {
    VEC(Window *) windows; /* NULL until used */
    Dwarf_Error error;
    NumberMap signatures; /* to 1 + an index in `type_units` */
    DieRefs type_units;
    bool knows_signatures;
} DwarfHandle;

static inline bool succeeded(DwarfFile *file, int status)
{
    if (status == DW_DLV_ERROR)
        dwarf_file_corrupt(file, file->handle->error ? dwarf_errmsg(file->handle->error)
                                                     : "libdwarf gives no cause");
    return status == DW_DLV_OK;
}

/* Calls a libdwarf function whose last parameter is the error. */
#define CALL(file, function, ...) succeeded(file, function(__VA_ARGS__, &(file)->handle->error))

static inline bool prepare_section(DwarfFile *file, DebugSectionId id, uint64_t end)
{
    return !error_is_set(file->error) &&
           debug_section_prepare(file->object, &file->object->sections[id], end, file->error);
}

/* dwarf_file.c */
Window *window_at(DwarfFile *file, uint64_t offset);
uint64_t prepare_block(DwarfFile *file, DebugSectionId id, uint64_t offset);

/* die.c */
DieRef die_beside(const Die *die, uint64_t offset);

/* die_attributes.c */
Dwarf_Half attribute_form(DwarfFile *file, Dwarf_Attribute attribute);
uint64_t attribute_offset(DwarfFile *file, Dwarf_Attribute attribute);
Number attribute_number(DwarfFile *file, Dwarf_Attribute attribute);
Number indexed_address(const DwarfFile *file, uint64_t index); /* of a split unit */

/* die_expressions.c. Each result is absent unless the expression is a constant. */
Number value_expression(const Die *die, Dwarf_Attribute attribute);
/* For one that starts from the address of an object. */
Number offset_expression(const Die *die, Dwarf_Attribute attribute);
