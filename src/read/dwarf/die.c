/* Moving among entries. */
#include "libdwarf_shim.h"

static Die wrap(Window *window, Dwarf_Die handle)
{
    Dwarf_Half tag = 0;
    Dwarf_Off offset = 0;
    if (!handle)
        return (Die){0};
    CALL(window->file, dwarf_tag, handle, &tag);
    CALL(window->file, dwarf_dieoffset, handle, &offset);
    return (Die){window->file, window, handle, offset, tag};
}

/* An offset as libdwarf gives it, in the section that `die` is in. */
DieRef die_beside(const Die *die, uint64_t offset)
{
    return (DieRef){die->file, die->window->base + offset,
                    !dwarf_get_die_infotypes_flag(die->handle)};
}

Die die_at(DieRef ref)
{
    DwarfFile *file = ref.file;
    Dwarf_Die handle = NULL;
    worker_pulse();
    if (!file || error_is_set(file->error) ||
        (!ref.in_types && !dwarf_file_reach(file, ref.offset)))
        return (Die){0};
    Window *window = window_at(file, ref.in_types ? 0 : ref.offset);
    if (!window->debug || !CALL(file, dwarf_offdie_b, window->debug, ref.offset - window->base,
                                !ref.in_types, &handle))
        dwarf_file_corrupt(file, "a reference leads to no entry");
    return wrap(window, handle);
}

Die die_of_unit(DwarfFile *file, uint64_t unit_offset)
{
    /* Old libdwarf's own call for the header's length crashes until an entry has been read. */
    enum { SHORTEST_HEADER = 11, LONG_FORM_START = 15, ID_SIZE = 8 };
    uint64_t end =
        dwarf_file_reach(file, unit_offset) ? prepare_block(file, DEBUG_INFO, unit_offset) : 0;
    if (end < unit_offset + SHORTEST_HEADER) {
        dwarf_file_corrupt(file, "a unit is shorter than its header");
        return (Die){0};
    }
    const unsigned char *header = file->object->sections[DEBUG_INFO].data + unit_offset;
    size_t offset_size =
        read_integer(header, 4, false) == UINT32_MAX && end >= unit_offset + LONG_FORM_START ? 8
                                                                                             : 4;
    const unsigned char *version = header + (offset_size == 8 ? LONGEST_UNIT_LENGTH : 4);
    size_t size = (size_t)(version - header) + 3 + offset_size;
    if (read_integer(version, 2, file->object->big_endian) >= 5) {
        bool is_type = version[2] == DW_UT_type || version[2] == DW_UT_split_type;
        size += 1U + (version[2] != DW_UT_compile && version[2] != DW_UT_partial ? ID_SIZE : 0) +
                (is_type ? offset_size : 0);
    }
    return unit_offset + size < end ? die_at((DieRef){file, unit_offset + size, false}) : (Die){0};
}

Die die_child(const Die *parent)
{
    Dwarf_Die handle = NULL;
    bool found = parent->handle && !error_is_set(parent->file->error) &&
                 CALL(parent->file, dwarf_child, parent->handle, &handle);
    return wrap(parent->window, found ? handle : NULL);
}

void die_advance(Die *die)
{
    DwarfFile *file = die->file;
    Dwarf_Die next = NULL;
    bool found =
        !error_is_set(file->error) && CALL(file, dwarf_siblingof_b, die->window->debug, die->handle,
                                           dwarf_get_die_infotypes_flag(die->handle), &next);
    uint64_t offset = die->offset;
    die_release(die);
    *die = wrap(die->window, found ? next : NULL);
    if (die->handle && die->offset <= offset) {
        dwarf_file_corrupt(file, "an entry's next sibling does not follow it");
        die_release(die);
    }
}

void die_release(Die *die)
{
    if (die->handle)
        dwarf_dealloc_die(die->handle);
    die->handle = NULL;
}

DieRef die_ref(const Die *die)
{
    return die_beside(die, die->offset);
}

DieRef die_unit(const Die *die)
{
    Dwarf_Off offset = 0;
    CALL(die->file, dwarf_CU_dieoffset_given_die, die->handle, &offset);
    return die_beside(die, offset);
}

unsigned die_shape(const Die *die)
{
    return (unsigned)dwarf_die_abbrev_code(die->handle);
}

bool die_has(const Die *die, unsigned attribute)
{
    Dwarf_Bool present = false;
    return CALL(die->file, dwarf_hasattr, die->handle, (Dwarf_Half)attribute, &present) && present;
}
