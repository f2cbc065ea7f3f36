/* What entries keep in other sections: address ranges and file names. */
#include "libdwarf_shim.h"

static void read_range_list(const Die *die, Dwarf_Attribute attribute, Arena *arena,
                            AddressRanges *ranges)
{
    DwarfFile *file = die->file;
    Dwarf_Half form = attribute_form(file, attribute);
    Dwarf_Unsigned start = 0;
    Dwarf_Unsigned count = 0;
    Dwarf_Unsigned ignored = 0;
    Dwarf_Rnglists_Head head = NULL;
    if (form == DW_FORM_rnglistx)
        CALL(file, dwarf_formudata, attribute, &start);
    else
        start = attribute_offset(file, attribute);
    if (!CALL(file, dwarf_rnglists_get_rle_head, attribute, form, start, &head, &count, &ignored))
        return;
    for (Dwarf_Unsigned i = 0; i < count; i++) {
        unsigned length = 0;
        unsigned kind = 0;
        Dwarf_Bool unavailable = false;
        Dwarf_Unsigned begin = 0;
        Dwarf_Unsigned end = 0;
        if (CALL(file, dwarf_get_rnglists_entry_fields_a, head, i, &length, &kind, &ignored,
                 &ignored, &unavailable, &begin, &end) &&
            !unavailable && kind != DW_RLE_end_of_list && kind != DW_RLE_base_address &&
            kind != DW_RLE_base_addressx)
            vec_push(arena, ranges, (AddressRange){begin, end});
    }
    dwarf_dealloc_rnglists_head(head);
}

static void read_old_ranges(const Die *die, uint64_t offset, uint64_t base, Arena *arena,
                            AddressRanges *ranges)
{
    DwarfFile *file = die->file;
    Dwarf_Ranges *list = NULL;
    Dwarf_Signed count = 0;
    if (!CALL(file, dwarf_get_ranges_b, die->window->debug, offset, die->handle, &(Dwarf_Off){0},
              &list, &count, &(Dwarf_Unsigned){0}))
        return;
    for (Dwarf_Signed i = 0; i < count; i++) {
        if (list[i].dwr_type == DW_RANGES_ADDRESS_SELECTION)
            base = list[i].dwr_addr2;
        else if (list[i].dwr_type == DW_RANGES_ENTRY)
            vec_push(arena, ranges,
                     (AddressRange){base + list[i].dwr_addr1, base + list[i].dwr_addr2});
    }
    FREE_RANGES(die->window->debug, list, count);
}

void die_ranges(const Die *die, uint64_t unit_base, Arena *arena, AddressRanges *ranges)
{
    DwarfFile *file = die->file;
    Dwarf_Attribute attribute = NULL;
    Dwarf_Half version = 0;
    /* A split unit's ranges need its skeleton; its functions are found by name instead. */
    if (!die->handle || file->object->is_split || error_is_set(file->error))
        return;
    if (CALL(file, dwarf_attr, die->handle, DW_AT_ranges, &attribute)) {
        dwarf_get_version_of_die(die->handle, &version, &(Dwarf_Half){0});
        if (version >= 5)
            read_range_list(die, attribute, arena, ranges);
        else
            read_old_ranges(die, attribute_number(file, attribute).value, unit_base, arena, ranges);
        dwarf_dealloc_attribute(attribute);
        return;
    }
    Dwarf_Addr low = 0;
    Dwarf_Addr high = 0;
    enum Dwarf_Form_Class class = DW_FORM_CLASS_UNKNOWN;
    if (CALL(file, dwarf_lowpc, die->handle, &low) &&
        CALL(file, dwarf_highpc_b, die->handle, &high, &(Dwarf_Half){0}, &class))
        vec_push(arena, ranges,
                 (AddressRange){low, class == DW_FORM_CLASS_CONSTANT ? low + high : high});
}

Strings die_source_files(const Die *unit, Arena *arena, Map *pool)
{
    DwarfFile *file = unit->file;
    Strings files = {0};
    Number table = die_read_unit(unit).line_table;
    /* Two walks share the section, which is inflated only if one of them comes here. */
    global_lock();
    uint64_t end = table.is_present ? prepare_block(file, DEBUG_LINE, table.value) : 0;
    global_unlock();
    if (end < table.value + 16)
        return files;
    /* Before version 5 of the line table, files are counted from 1. */
    const unsigned char *header = file->object->sections[DEBUG_LINE].data + table.value;
    bool is_long = read_integer(header, 4, false) == UINT32_MAX;
    if (read_integer(header + (is_long ? 12 : 4), 2, file->object->big_endian) < 5)
        vec_push(arena, &files, NULL);
    char **names = NULL;
    Dwarf_Signed count = 0;
    Dwarf_Error error = NULL;
    /* This call uses static buffers. */
    global_lock();
    int status = dwarf_srcfiles(unit->handle, &names, &count, &error);
    global_unlock();
    /* Without file names the types are still right, so this is no reason to stop. */
    if (status == DW_DLV_ERROR)
        dwarf_dealloc_error(unit->window->debug, error);
    if (status != DW_DLV_OK)
        return files;
    for (Dwarf_Signed i = 0; i < count; i++) {
        /* libdwarf writes "<...>" for a folder that dwz moved to the alternate file. */
        const char *placeholder_end = names[i][0] == '<' ? strstr(names[i], ">/") : NULL;
        vec_push(arena, &files,
                 intern(arena, pool, placeholder_end ? placeholder_end + 2 : names[i]));
        dwarf_dealloc(unit->window->debug, names[i], DW_DLA_STRING);
    }
    dwarf_dealloc(unit->window->debug, names, DW_DLA_LIST);
    return files;
}
