#include "die.h"

#include "abicheck/base/text.h"
#include "abicheck/base/watchdog.h"

#include <libdwarf.h>
#include <pthread.h>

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

enum { STRING_STEP = 4096, LONGEST_UNIT_LENGTH = 12 };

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
    VEC(DieRef) type_units;
    bool knows_signatures;
} DwarfHandle;

bool dwarf_file_corrupt(DwarfFile *file, const char *cause)
{
    if (!error_is_set(file->error))
        error_set(file->error, "%s: corrupt debug info: %s", file->object->image.path, cause);
    return false;
}

static bool succeeded(DwarfFile *file, int status)
{
    if (status == DW_DLV_ERROR)
        dwarf_file_corrupt(file, file->handle->error ? dwarf_errmsg(file->handle->error)
                                                     : "libdwarf gives no cause");
    return status == DW_DLV_OK;
}

/* Calls a libdwarf function whose last parameter is the error. */
#define CALL(file, function, ...) succeeded(file, function(__VA_ARGS__, &(file)->handle->error))

static bool prepare(DwarfFile *file, DebugSectionId id, uint64_t end)
{
    return !error_is_set(file->error) &&
           debug_section_prepare(file->object, &file->object->sections[id], end, file->error);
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
    if (!prepare(file, id, on_demand ? 0 : UINT64_MAX))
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
    return DEBUG_ARANGES + 1; /* which we read ourselves */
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
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_libdwarf);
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
static Window *window_at(DwarfFile *file, uint64_t offset)
{
    size_t index = 0;
    /* A package's index holds offsets into the whole section. */
    for (size_t end = file->object->is_split ? 0
                                             : (file->unit_offsets.count - 1) / UNITS_IN_WINDOW + 1;
         index + 1 < end;) {
        size_t middle = (index + end) / 2;
        *(file->unit_offsets.items[middle * UNITS_IN_WINDOW] <= offset ? &index : &end) = middle;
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

void dwarf_file_close(DwarfFile *file)
{
    vec_each (window, &file->handle->windows)
        if (*window && (*window)->debug)
            FINISH((*window)->debug);
}

/* Inflates the length-prefixed block at `offset`, and returns its end, or 0. */
static uint64_t prepare_block(DwarfFile *file, DebugSectionId id, uint64_t offset)
{
    const DebugSection *section = &file->object->sections[id];
    if (offset >= section->size || section->size - offset < 4 ||
        !prepare(file, id, offset + LONGEST_UNIT_LENGTH))
        return 0;
    uint64_t length = read_integer(section->data + offset, 4, file->object->big_endian);
    offset += 4;
    if (length == UINT32_MAX && section->size - offset >= 8) {
        length = read_integer(section->data + offset, 8, file->object->big_endian);
        offset += 8;
    }
    return length && length <= section->size - offset && prepare(file, id, offset + length)
               ? offset + length
               : 0;
}

bool dwarf_file_reach(DwarfFile *file, uint64_t offset)
{
    if (offset >= *vec_last(&file->unit_offsets))
        prepare(file, DEBUG_INFO, offset + 1);
    while (offset >= *vec_last(&file->unit_offsets)) {
        uint64_t end = prepare_block(file, DEBUG_INFO, *vec_last(&file->unit_offsets));
        if (!end)
            return dwarf_file_corrupt(file,
                                      "a unit, or a reference to one, lies outside .debug_info");
        vec_push(file->arena, &file->unit_offsets, end);
    }
    return !error_is_set(file->error);
}

void dwarf_file_forget_unit(DwarfFile *file, uint64_t unit_offset)
{
    const DebugSection *info = &file->object->sections[DEBUG_INFO];
    uint64_t end = info->data == info->packed ? prepare_block(file, DEBUG_INFO, unit_offset) : 0;
    if (end)
        file_forget_pages(info->data + unit_offset, (size_t)(end - unit_offset));
}

static Die wrap(Window *window, Dwarf_Die handle)
{
    Dwarf_Half tag = 0;
    if (!handle)
        return (Die){0};
    CALL(window->file, dwarf_tag, handle, &tag);
    return (Die){window->file, window, handle, tag};
}

/* An offset as libdwarf gives it, in the section that `die` is in. */
static DieRef beside(const Die *die, uint64_t offset)
{
    return (DieRef){die->file, die->window->base + offset,
                    !dwarf_get_die_infotypes_flag(die->handle)};
}

Die die_at(DieRef ref)
{
    DwarfFile *file = ref.file;
    Dwarf_Die handle = NULL;
    watchdog_pulse();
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
    die_release(die);
    *die = wrap(die->window, found ? next : NULL);
}

void die_release(Die *die)
{
    if (die->handle)
        dwarf_dealloc_die(die->handle);
    die->handle = NULL;
}

DieRef die_ref(const Die *die)
{
    Dwarf_Off offset = 0;
    CALL(die->file, dwarf_dieoffset, die->handle, &offset);
    return beside(die, offset);
}

DieRef die_unit(const Die *die)
{
    Dwarf_Off offset = 0;
    CALL(die->file, dwarf_CU_dieoffset_given_die, die->handle, &offset);
    return beside(die, offset);
}

bool die_has(const Die *die, unsigned attribute)
{
    Dwarf_Bool present = false;
    return CALL(die->file, dwarf_hasattr, die->handle, (Dwarf_Half)attribute, &present) && present;
}

static uint64_t signature_number(const Dwarf_Sig8 *signature)
{
    return read_integer((const unsigned char *)signature->signature, sizeof signature->signature,
                        false);
}

static void index_type_units(DwarfFile *file, bool in_types)
{
    DwarfHandle *handle = file->handle;
    DebugSectionId id = in_types ? DEBUG_TYPES : DEBUG_INFO;
    Dwarf_Sig8 signature = {0};
    Dwarf_Unsigned type_offset = 0;
    Dwarf_Unsigned next = 0;
    Dwarf_Half kind = 0;
    for (uint64_t start = 0;
         file->object->sections[id].name && prepare(file, id, UINT64_MAX) &&
         window_at(file, 0)->debug &&
         CALL(file, dwarf_next_cu_header_d, window_at(file, 0)->debug, !in_types, NULL, NULL, NULL,
              NULL, NULL, NULL, &signature, &type_offset, &next, &kind);
         start = next) {
        watchdog_pulse();
        if (!in_types && kind != DW_UT_type && kind != DW_UT_split_type)
            continue;
        vec_push(file->arena, &handle->type_units, (DieRef){file, start + type_offset, in_types});
        number_map_put(file->arena, &handle->signatures, signature_number(&signature),
                       (uint32_t)handle->type_units.count);
    }
}

static DieRef find_type_unit(DwarfFile *file, Dwarf_Attribute attribute)
{
    DwarfHandle *handle = file->handle;
    Dwarf_Sig8 signature = {0};
    if (!handle->knows_signatures) {
        handle->knows_signatures = true;
        index_type_units(file, false);
        index_type_units(file, true);
    }
    uint32_t found = CALL(file, dwarf_formsig8, attribute, &signature)
                         ? number_map_get(&handle->signatures, signature_number(&signature))
                         : 0;
    if (!found)
        dwarf_file_corrupt(file, "a type unit is missing");
    return found ? handle->type_units.items[found - 1] : (DieRef){0};
}

static Dwarf_Half form_of(DwarfFile *file, Dwarf_Attribute attribute)
{
    Dwarf_Half form = 0;
    CALL(file, dwarf_whatform, attribute, &form);
    return form;
}

static uint64_t offset_of(DwarfFile *file, Dwarf_Attribute attribute)
{
    Dwarf_Off offset = 0;
    CALL(file, dwarf_global_formref, attribute, &offset);
    return offset;
}

static DieRef reference_of(const Die *die, Dwarf_Attribute attribute)
{
    DwarfFile *file = die->file;
    Dwarf_Half form = form_of(file, attribute);
    if (form == DW_FORM_ref_sig8)
        return find_type_unit(file, attribute);
    if (form == DW_FORM_ref_addr)
        return (DieRef){file, offset_of(file, attribute), false};
    if (form != DW_FORM_GNU_ref_alt)
        return beside(die, offset_of(file, attribute));
    if (!file->alternate)
        dwarf_file_corrupt(file, "it refers to an alternate file and names none");
    return (DieRef){file->alternate, offset_of(file, attribute), false};
}

static const char *string_in_table(DwarfFile *file, uint64_t offset)
{
    const DebugSection *table = &file->object->sections[DEBUG_STR];
    for (uint64_t end = offset + STRING_STEP; offset < table->size && prepare(file, DEBUG_STR, end);
         end += end - offset) {
        if (memchr(table->data + offset, 0, table->ready - offset))
            return (const char *)table->data + offset;
        if (table->ready == table->size)
            break;
    }
    dwarf_file_corrupt(file, "a string lies outside .debug_str");
    return NULL;
}

static const char *string_of(DwarfFile *file, Dwarf_Attribute attribute)
{
    Dwarf_Half form = form_of(file, attribute);
    if (form == DW_FORM_GNU_strp_alt || form == DW_FORM_strp_sup) {
        if (!file->alternate)
            dwarf_file_corrupt(file, "it refers to an alternate file and names none");
        return file->alternate ? string_in_table(file->alternate, offset_of(file, attribute))
                               : NULL;
    }
    char *text = NULL;
    if (!CALL(file, dwarf_formstring, attribute, &text))
        return NULL;
    const DebugSection *table = &file->object->sections[DEBUG_STR];
    uintptr_t offset = (uintptr_t)text - (uintptr_t)table->data;
    return table->ready < table->size && offset < table->size ? string_in_table(file, offset)
                                                              : text;
}

static Number number_of(DwarfFile *file, Dwarf_Attribute attribute)
{
    Dwarf_Signed signed_value = 0;
    Dwarf_Unsigned value = 0;
    switch (form_of(file, attribute)) {
    case DW_FORM_sdata:
    case DW_FORM_implicit_const:
        CALL(file, dwarf_formsdata, attribute, &signed_value);
        return (Number){(uint64_t)signed_value, true};
    case DW_FORM_udata:
    case DW_FORM_data1:
    case DW_FORM_data2:
    case DW_FORM_data4:
    case DW_FORM_data8:
        CALL(file, dwarf_formudata, attribute, &value);
        return (Number){value, true};
    case DW_FORM_sec_offset:
        return (Number){offset_of(file, attribute), true};
    default:
        return (Number){0};
    }
}

static Number indexed_address(const DwarfFile *file, uint64_t index)
{
    size_t size = file->object->is_64_bit ? 8 : 4;
    if (index >= file->addresses.size / size)
        return (Number){0};
    return (Number){
        read_integer(file->addresses.data + index * size, size, file->object->big_endian), true};
}

static Number address_of(DwarfFile *file, Dwarf_Attribute attribute)
{
    Dwarf_Addr address = 0;
    Dwarf_Unsigned index = 0;
    if (file->object->is_split && form_of(file, attribute) != DW_FORM_addr)
        return CALL(file, dwarf_get_debug_addr_index, attribute, &index)
                   ? indexed_address(file, index)
                   : (Number){0};
    bool found = CALL(file, dwarf_formaddr, attribute, &address);
    return (Number){address, found};
}

/* The operand of an expression that is one operation: an offset or an address. */
static Number operand_of(const Die *die, Dwarf_Attribute attribute)
{
    DwarfFile *file = die->file;
    Dwarf_Half form = form_of(file, attribute);
    Dwarf_Unsigned size = 0;
    Dwarf_Ptr start = NULL;
    Dwarf_Block *block = NULL;
    if (form == DW_FORM_exprloc) {
        CALL(file, dwarf_formexprloc, attribute, &size, &start);
    } else if ((form == DW_FORM_block1 || form == DW_FORM_block) &&
               CALL(file, dwarf_formblock, attribute, &block)) {
        size = block->bl_len;
        start = block->bl_data;
        dwarf_dealloc(die->window->debug, block, DW_DLA_BLOCK);
    }
    const unsigned char *bytes = start;
    if (!bytes || size < 2 || size > 10)
        return (Number){0};
    if (bytes[0] == DW_OP_addr)
        return (Number){read_integer(bytes + 1, size - 1, file->object->big_endian),
                        size == 1U + get_word_size(die->window)};
    uint64_t operand = 0;
    for (size_t i = size - 1; i; i--)
        operand = operand << 7 | (bytes[i] & 0x7fU);
    if (bytes[0] == DW_OP_plus_uconst)
        return (Number){operand, true};
    if (bytes[0] != DW_OP_addrx && bytes[0] != DW_OP_GNU_addr_index)
        return (Number){0};
    Dwarf_Addr address = 0;
    if (file->object->is_split)
        return indexed_address(file, operand);
    bool found = CALL(file, dwarf_debug_addr_index_to_addr, die->handle, operand, &address);
    return (Number){address, found};
}

static bool flag_of(DwarfFile *file, Dwarf_Attribute attribute)
{
    Dwarf_Bool flag = false;
    return CALL(file, dwarf_formflag, attribute, &flag) && flag;
}

static void read_fact(const Die *die, Dwarf_Attribute attribute, unsigned name, void *result)
{
    DieFacts *facts = result;
    DwarfFile *file = die->file;
    switch (name) {
    case DW_AT_name:
        facts->name = string_of(file, attribute);
        break;
    case DW_AT_linkage_name:
    case DW_AT_MIPS_linkage_name:
        facts->linkage_name = string_of(file, attribute);
        break;
    case DW_AT_type:
        facts->type = reference_of(die, attribute);
        break;
    case DW_AT_abstract_origin:
        facts->origin = reference_of(die, attribute);
        break;
    case DW_AT_specification:
        facts->specification = reference_of(die, attribute);
        break;
    case DW_AT_signature:
        facts->signature = reference_of(die, attribute);
        break;
    case DW_AT_byte_size:
        facts->byte_size = number_of(file, attribute);
        break;
    case DW_AT_bit_size:
        facts->bit_size = number_of(file, attribute);
        break;
    case DW_AT_bit_offset:
        facts->bit_offset = number_of(file, attribute);
        break;
    case DW_AT_data_bit_offset:
        facts->data_bit_offset = number_of(file, attribute);
        break;
    case DW_AT_const_value:
        facts->value = number_of(file, attribute);
        break;
    case DW_AT_decl_file:
        facts->file_index = number_of(file, attribute);
        break;
    case DW_AT_decl_line:
        facts->line = number_of(file, attribute).value;
        break;
    case DW_AT_encoding:
        facts->encoding = number_of(file, attribute).value;
        break;
    case DW_AT_alignment:
        facts->alignment = number_of(file, attribute).value;
        break;
    case DW_AT_calling_convention:
        facts->convention = number_of(file, attribute).value;
        break;
    case DW_AT_low_pc:
        facts->address = address_of(file, attribute);
        break;
    case DW_AT_ranges:
        facts->has_ranges = true;
        break;
    case DW_AT_declaration:
        facts->is_declaration = flag_of(file, attribute);
        break;
    case DW_AT_external:
        facts->is_external = flag_of(file, attribute);
        break;
    case DW_AT_prototyped:
        facts->is_prototyped = flag_of(file, attribute);
        break;
    case DW_AT_artificial:
        facts->is_artificial = flag_of(file, attribute);
        break;
    case DW_AT_GNU_vector:
        facts->is_vector = true;
        break;
    case DW_AT_upper_bound:
    case DW_AT_count: {
        Number bound = number_of(file, attribute);
        *(name == DW_AT_count ? &facts->count : &facts->upper_bound) = bound;
        facts->has_dynamic_bound = !bound.is_present;
        break;
    }
    case DW_AT_data_member_location:
        facts->member_offset = number_of(file, attribute);
        if (!facts->member_offset.is_present)
            facts->member_offset = operand_of(die, attribute);
        break;
    case DW_AT_location:
        if (die->tag == DW_TAG_variable)
            facts->address = operand_of(die, attribute);
        break;
    default:
        break;
    }
}

static void each_attribute(const Die *die,
                           void (*read)(const Die *, Dwarf_Attribute, unsigned, void *),
                           void *result)
{
    DwarfFile *file = die->file;
    Dwarf_Attribute *attributes = NULL;
    Dwarf_Signed count = 0;
    if (!die->handle || error_is_set(file->error) ||
        !CALL(file, dwarf_attrlist, die->handle, &attributes, &count))
        return;
    for (Dwarf_Signed i = 0; i < count; i++) {
        Dwarf_Half name = 0;
        if (CALL(file, dwarf_whatattr, attributes[i], &name))
            read(die, attributes[i], name, result);
        dwarf_dealloc_attribute(attributes[i]);
    }
    dwarf_dealloc(die->window->debug, attributes, DW_DLA_LIST);
}

void die_read(const Die *die, DieFacts *facts)
{
    *facts = (DieFacts){0};
    each_attribute(die, read_fact, facts);
}

Number die_code_address(const Die *die)
{
    Dwarf_Attribute attribute = NULL;
    if (!CALL(die->file, dwarf_attr, die->handle, DW_AT_low_pc, &attribute))
        return (Number){0};
    Number address = address_of(die->file, attribute);
    dwarf_dealloc_attribute(attribute);
    return address;
}

const char *die_name(const Die *die)
{
    Dwarf_Attribute attribute = NULL;
    if (!CALL(die->file, dwarf_attr, die->handle, DW_AT_name, &attribute))
        return NULL;
    const char *name = string_of(die->file, attribute);
    dwarf_dealloc_attribute(attribute);
    return name;
}

static void read_unit_fact(const Die *die, Dwarf_Attribute attribute, unsigned name, void *result)
{
    UnitFacts *facts = result;
    if (name == DW_AT_producer)
        facts->producer = string_of(die->file, attribute);
    else if (name == DW_AT_comp_dir)
        facts->compiled_in = string_of(die->file, attribute);
    else if (name == DW_AT_dwo_name || name == DW_AT_GNU_dwo_name)
        facts->split_name = string_of(die->file, attribute);
    else if (name == DW_AT_language)
        facts->language = number_of(die->file, attribute).value;
    else if (name == DW_AT_addr_base || name == DW_AT_GNU_addr_base)
        facts->address_base = number_of(die->file, attribute).value;
    else if (name == DW_AT_GNU_dwo_id)
        facts->split_id = number_of(die->file, attribute).value;
    else if (name == DW_AT_stmt_list)
        facts->line_table = number_of(die->file, attribute);
}

UnitFacts die_read_unit(const Die *unit)
{
    UnitFacts facts = {0};
    Dwarf_Sig8 *signature = NULL;
    each_attribute(unit, read_unit_fact, &facts);
    if (unit->handle && !facts.split_id &&
        CALL(unit->file, dwarf_cu_header_basics, unit->handle, NULL, NULL, NULL, NULL, NULL, NULL,
             &signature, NULL, NULL) &&
        signature)
        facts.split_id = signature_number(signature);
    return facts;
}

static void read_range_list(const Die *die, Dwarf_Attribute attribute, Arena *arena,
                            AddressRanges *ranges)
{
    DwarfFile *file = die->file;
    Dwarf_Half form = form_of(file, attribute);
    Dwarf_Unsigned start = 0;
    Dwarf_Unsigned count = 0;
    Dwarf_Unsigned ignored = 0;
    Dwarf_Rnglists_Head head = NULL;
    if (form == DW_FORM_rnglistx)
        CALL(file, dwarf_formudata, attribute, &start);
    else
        start = offset_of(file, attribute);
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
            read_old_ranges(die, number_of(file, attribute).value, unit_base, arena, ranges);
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
    static pthread_mutex_t static_buffers = PTHREAD_MUTEX_INITIALIZER;
    DwarfFile *file = unit->file;
    Strings files = {0};
    Number table = die_read_unit(unit).line_table;
    if (!table.is_present || prepare_block(file, DEBUG_LINE, table.value) < table.value + 16)
        return files;
    /* Before version 5 of the line table, files are counted from 1. */
    const unsigned char *header = file->object->sections[DEBUG_LINE].data + table.value;
    bool is_long = read_integer(header, 4, false) == UINT32_MAX;
    if (read_integer(header + (is_long ? 12 : 4), 2, file->object->big_endian) < 5)
        vec_push(arena, &files, NULL);
    char **names = NULL;
    Dwarf_Signed count = 0;
    Dwarf_Error error = NULL;
    pthread_mutex_lock(&static_buffers);
    int status = dwarf_srcfiles(unit->handle, &names, &count, &error);
    pthread_mutex_unlock(&static_buffers);
    /* Without file names the types are still right, so this is no reason to stop. */
    if (status == DW_DLV_ERROR)
        dwarf_dealloc_error(unit->window->debug, error);
    if (status != DW_DLV_OK)
        return files;
    for (Dwarf_Signed i = 0; i < count; i++) {
        /* dwz may move the unit's folder to the alternate file, and libdwarf then writes "<...>".
         */
        const char *placeholder_end = names[i][0] == '<' ? strstr(names[i], ">/") : NULL;
        vec_push(arena, &files,
                 intern(arena, pool, placeholder_end ? placeholder_end + 2 : names[i]));
        dwarf_dealloc(unit->window->debug, names[i], DW_DLA_STRING);
    }
    dwarf_dealloc(unit->window->debug, names, DW_DLA_LIST);
    return files;
}
