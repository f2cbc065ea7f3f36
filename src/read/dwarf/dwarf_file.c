/* Hands our own sections to libdwarf, and finds where units start. */
#include "libdwarf_shim.h"

bool dwarf_file_corrupt(DwarfFile *file, const char *cause)
{
    if (!error_is_set(file->error))
        error_set(file->error, "%s: corrupt debug info: %s; build or download the file again",
                  file->object->image.path, cause);
    return false;
}

/* Section 0 is ELF's empty one, which libdwarf expects. */
static int get_section_info(void *context, SectionIndex index, AccessSection *info, int *error)
{
    const DebugSection *section =
        index ? &((Window *)context)->file->object->sections[index - 1] : NULL;
    bool exists = section && section->name;
    uint64_t skipped = index == DEBUG_INFO + 1 ? ((Window *)context)->base : 0;
    *error = 0;
    *info = (AccessSection){SECTION_FIELD(name) = exists ? section->name : "",
                            SECTION_FIELD(size) = exists ? section->size - skipped : 0,
                            SECTION_FIELD(type) = exists ? SHT_PROGBITS : SHT_NULL,
                            SECTION_FIELD(entrysize) = 1};
    return DW_DLV_OK;
}

static int load_section(void *context, SectionIndex index, Dwarf_Small **data, int *error)
{
    const Window *window = context;
    DwarfFile *file = window->file;
    DebugSectionId id = (DebugSectionId)(index - 1);
    bool on_demand = id == DEBUG_INFO || id == DEBUG_STR || id == DEBUG_LINE;
    *error = DW_DLE_ELF_SECT_ERR;
    if (!index)
        return DW_DLV_NO_ENTRY;
    if (!prepare_section(file, id, on_demand ? 0 : UINT64_MAX))
        return DW_DLV_ERROR;
    *data = file->object->sections[id].data + (id == DEBUG_INFO ? window->base : 0);
    return DW_DLV_OK;
}

static ByteOrder get_byte_order(void *context)
{
    return BYTE_ORDER_OF(((Window *)context)->file->object->big_endian);
}

static Dwarf_Small get_word_size(void *context)
{
    return ((Window *)context)->file->object->is_64_bit ? 8 : 4;
}

static Dwarf_Unsigned get_section_count(void *context)
{
    (void)context;
    return DEBUG_ARANGES + 1; /* without .debug_aranges, which we read ourselves */
}

#ifdef DW_LIBDWARF_VERSION_MAJOR
/* libdwarf checks sizes against this, and inflated sections are larger than the file. */
static Dwarf_Unsigned get_filesize(void *context)
{
    const DebugObject *object = ((Window *)context)->file->object;
    Dwarf_Unsigned size = object->image.size;
    for (size_t id = 0; id < DEBUG_SECTION_COUNT; id++)
        size += object->sections[id].size;
    return size;
}
#endif

static const AccessMethods methods = {
    METHOD(get_section_info) = get_section_info,   METHOD(get_byte_order) = get_byte_order,
    METHOD(get_length_size) = get_word_size,       METHOD(get_pointer_size) = get_word_size,
    METHOD(get_section_count) = get_section_count, METHOD(load_section) = load_section,
#ifdef DW_LIBDWARF_VERSION_MAJOR
    METHOD(get_filesize) = get_filesize,
#endif
};

static void start_libdwarf(void)
{
#ifndef ABICHECK_SANITIZE
    /* We free what we get; tracking it for us costs libdwarf a third of its time. */
    dwarf_set_de_alloc_flag(0);
#endif
}

DwarfFile *dwarf_file_open(Arena *arena, DebugObject *object, uint32_t index, Error *error)
{
    static bool has_started;
    run_once(&has_started, start_libdwarf);
    DwarfFile *file = NEW(arena, DwarfFile);
    *file = (DwarfFile){.arena = arena,
                        .error = error,
                        .object = object,
                        .index = index,
                        .handle = NEW(arena, DwarfHandle)};
    vec_push(arena, &file->unit_offsets, 0);
    return file;
}

/* For a unit that has been reached. The first window spans the whole section. */
Window *window_at(DwarfFile *file, uint64_t offset)
{
    size_t index = 0;
    /* A package's index holds offsets into the whole section. */
    for (size_t end = file->object->is_split ? 0
                                             : (file->unit_offsets.count - 1) / UNITS_IN_WINDOW + 1;
         index + 1 < end;) {
        size_t middle = (index + end) / 2;
        if (file->unit_offsets.items[middle * UNITS_IN_WINDOW] <= offset)
            index = middle;
        else
            end = middle;
    }
    while (file->handle->windows.count <= index)
        vec_push(file->arena, &file->handle->windows, NULL);
    Window *window = file->handle->windows.items[index];
    if (window)
        return window;
    window = file->handle->windows.items[index] = NEW(file->arena, Window);
    *window = (Window){.file = file,
                       .base = file->unit_offsets.items[index * UNITS_IN_WINDOW],
                       .interface = {window, &methods}};
    if (!CALL(file, dwarf_object_init_b, &window->interface, NULL, NULL,
              file->object->is_split ? DW_GROUPNUMBER_DWO : DW_GROUPNUMBER_BASE, &window->debug)) {
        window->debug = NULL;
        dwarf_file_corrupt(file, "its sections do not fit together");
    }
    return window;
}

/* The worker is about to end, so only a leak checker makes it worth the time to free this. */
void dwarf_file_close(DwarfFile *file)
{
#ifdef ABICHECK_SANITIZE
    vec_each (window, &file->handle->windows)
        if (*window && (*window)->debug)
            FINISH((*window)->debug);
#else
    (void)file;
#endif
}

/* Inflates the length-prefixed block at `offset`, and returns its end, or 0. */
uint64_t prepare_block(DwarfFile *file, DebugSectionId id, uint64_t offset)
{
    const DebugSection *section = &file->object->sections[id];
    if (offset >= section->size || section->size - offset < 4 ||
        !prepare_section(file, id, offset + LONGEST_UNIT_LENGTH))
        return 0;
    uint64_t length = read_integer(section->data + offset, 4, file->object->big_endian);
    offset += 4;
    if (length == UINT32_MAX && section->size - offset >= 8) {
        length = read_integer(section->data + offset, 8, file->object->big_endian);
        offset += 8;
    }
    return length && length <= section->size - offset && prepare_section(file, id, offset + length)
               ? offset + length
               : 0;
}

bool dwarf_file_reach(DwarfFile *file, uint64_t offset)
{
    if (offset >= *vec_last(&file->unit_offsets))
        prepare_section(file, DEBUG_INFO, offset + 1);
    while (offset >= *vec_last(&file->unit_offsets)) {
        uint64_t end = prepare_block(file, DEBUG_INFO, *vec_last(&file->unit_offsets));
        if (!end)
            return dwarf_file_corrupt(file,
                                      "a unit, or a reference to one, lies outside .debug_info");
        vec_push(file->arena, &file->unit_offsets, end);
    }
    return !error_is_set(file->error);
}

size_t dwarf_file_unit_size(DwarfFile *file, uint64_t unit_offset)
{
    uint64_t end = prepare_block(file, DEBUG_INFO, unit_offset);
    return end ? (size_t)(end - unit_offset) : 0;
}

void dwarf_file_forget_unit(DwarfFile *file, uint64_t unit_offset)
{
    const DebugSection *info = &file->object->sections[DEBUG_INFO];
    size_t size = info->data == info->packed ? dwarf_file_unit_size(file, unit_offset) : 0;
    if (size)
        image_forget_pages(info->data + unit_offset, size);
}
