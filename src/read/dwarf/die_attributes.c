/* An entry's attributes, whatever their form. */
#include "libdwarf_shim.h"

enum { STRING_STEP = 4096 };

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
         file->object->sections[id].name && prepare_section(file, id, UINT64_MAX) &&
         window_at(file, 0)->debug &&
         CALL(file, dwarf_next_cu_header_d, window_at(file, 0)->debug, !in_types, NULL, NULL, NULL,
              NULL, NULL, NULL, &signature, &type_offset, &next, &kind);
         start = next) {
        worker_pulse();
        if (!in_types && kind != DW_UT_type && kind != DW_UT_split_type)
            continue;
        vec_push(file->arena, &handle->type_units, (DieRef){file, start + type_offset, in_types});
        number_map_put(file->arena, &handle->signatures, signature_number(&signature),
                       (uint32_t)handle->type_units.count);
    }
}

DieRefs dwarf_file_unit_types(DwarfFile *file)
{
    DwarfHandle *handle = file->handle;
    if (!handle->knows_signatures) {
        handle->knows_signatures = true;
        index_type_units(file, false);
        index_type_units(file, true);
    }
    return handle->type_units;
}

static DieRef find_type_unit(DwarfFile *file, Dwarf_Attribute attribute)
{
    DwarfHandle *handle = file->handle;
    Dwarf_Sig8 signature = {0};
    DieRefs types = dwarf_file_unit_types(file);
    uint32_t found = CALL(file, dwarf_formsig8, attribute, &signature)
                         ? number_map_get(&handle->signatures, signature_number(&signature))
                         : 0;
    if (!found)
        dwarf_file_corrupt(file, "a type unit is missing");
    return found ? types.items[found - 1] : (DieRef){0};
}

Dwarf_Half attribute_form(DwarfFile *file, Dwarf_Attribute attribute)
{
    Dwarf_Half form = 0;
    CALL(file, dwarf_whatform, attribute, &form);
    return form;
}

uint64_t attribute_offset(DwarfFile *file, Dwarf_Attribute attribute)
{
    Dwarf_Off offset = 0;
    CALL(file, dwarf_global_formref, attribute, &offset);
    return offset;
}

static DwarfFile *alternate_of(DwarfFile *file)
{
    if (!file->alternate)
        dwarf_file_corrupt(file, "it refers to an alternate file and names none");
    return file->alternate;
}

static DieRef reference_of(const Die *die, Dwarf_Attribute attribute)
{
    DwarfFile *file = die->file;
    Dwarf_Half form = attribute_form(file, attribute);
    if (form == DW_FORM_ref_sig8)
        return find_type_unit(file, attribute);
    if (form == DW_FORM_ref_addr)
        return (DieRef){file, attribute_offset(file, attribute), false};
    if (form != DW_FORM_GNU_ref_alt)
        return die_beside(die, attribute_offset(file, attribute));
    return (DieRef){alternate_of(file), attribute_offset(file, attribute), false};
}

static const char *string_in_table(DwarfFile *file, uint64_t offset)
{
    const DebugSection *table = &file->object->sections[DEBUG_STR];
    for (uint64_t end = offset + STRING_STEP;
         offset < table->size && prepare_section(file, DEBUG_STR, end); end += end - offset) {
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
    Dwarf_Half form = attribute_form(file, attribute);
    if (form == DW_FORM_GNU_strp_alt || form == DW_FORM_strp_sup)
        return alternate_of(file)
                   ? string_in_table(file->alternate, attribute_offset(file, attribute))
                   : NULL;
    char *text = NULL;
    if (!CALL(file, dwarf_formstring, attribute, &text))
        return NULL;
    const DebugSection *table = &file->object->sections[DEBUG_STR];
    uintptr_t offset = (uintptr_t)text - (uintptr_t)table->data;
    return table->ready < table->size && offset < table->size ? string_in_table(file, offset)
                                                              : text;
}

Number attribute_number(DwarfFile *file, Dwarf_Attribute attribute)
{
    Dwarf_Signed signed_value = 0;
    Dwarf_Unsigned value = 0;
    switch (attribute_form(file, attribute)) {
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
        return (Number){attribute_offset(file, attribute), true};
    default:
        return (Number){0};
    }
}

Number indexed_address(const DwarfFile *file, uint64_t index)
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
    if (file->object->is_split && attribute_form(file, attribute) != DW_FORM_addr)
        return CALL(file, dwarf_get_debug_addr_index, attribute, &index)
                   ? indexed_address(file, index)
                   : (Number){0};
    bool found = CALL(file, dwarf_formaddr, attribute, &address);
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
        facts->byte_size = attribute_number(file, attribute);
        break;
    case DW_AT_bit_size:
        facts->bit_size = attribute_number(file, attribute);
        break;
    case DW_AT_bit_offset:
        facts->bit_offset = attribute_number(file, attribute);
        break;
    case DW_AT_data_bit_offset:
        facts->data_bit_offset = attribute_number(file, attribute);
        break;
    case DW_AT_const_value:
        facts->value = attribute_number(file, attribute);
        break;
    case DW_AT_decl_file:
        facts->file_index = attribute_number(file, attribute);
        break;
    case DW_AT_decl_line:
        facts->line = attribute_number(file, attribute).value;
        break;
    case DW_AT_encoding:
        facts->encoding = attribute_number(file, attribute).value;
        break;
    case DW_AT_endianity:
        facts->endianity = attribute_number(file, attribute).value;
        break;
    case DW_AT_defaulted:
        facts->defaulted = attribute_number(file, attribute).value;
        break;
    case DW_AT_virtuality:
        facts->is_virtual = attribute_number(file, attribute).value != DW_VIRTUALITY_none;
        break;
    case DW_AT_artificial:
        facts->is_artificial = flag_of(file, attribute);
        break;
    case DW_AT_reference:
        facts->is_for_lvalues = true;
        break;
    case DW_AT_rvalue_reference:
        facts->is_for_rvalues = true;
        break;
    case DW_AT_deleted:
        facts->is_deleted = flag_of(file, attribute);
        break;
    case DW_AT_alignment:
        facts->alignment = attribute_number(file, attribute).value;
        /* No compiler writes these, and no snapshot could hold them. */
        if (facts->alignment > INT32_MAX || (facts->alignment & (facts->alignment - 1)))
            facts->alignment = 0;
        break;
    case DW_AT_calling_convention:
        facts->convention = attribute_number(file, attribute).value;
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
    case DW_AT_GNU_vector:
        facts->is_vector = true;
        break;
    case DW_AT_upper_bound:
        facts->upper_bound = attribute_number(file, attribute);
        facts->has_dynamic_bound = !facts->upper_bound.is_present;
        break;
    case DW_AT_count:
        facts->count = attribute_number(file, attribute);
        facts->has_dynamic_bound = !facts->count.is_present;
        break;
    case DW_AT_data_member_location:
        facts->member_offset = attribute_number(file, attribute);
        if (!facts->member_offset.is_present)
            facts->member_offset = offset_expression(die, attribute);
        break;
    case DW_AT_vtable_elem_location:
        facts->slot = value_expression(die, attribute);
        break;
    case DW_AT_accessibility:
        facts->accessibility = attribute_number(file, attribute).value;
        break;
    case DW_AT_containing_type:
        if (die->tag == DW_TAG_ptr_to_member_type)
            facts->containing_type = reference_of(die, attribute);
        break;
    case DW_AT_location:
        if (die->tag == DW_TAG_variable)
            facts->address = value_expression(die, attribute);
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
        facts->language = attribute_number(die->file, attribute).value;
    else if (name == DW_AT_addr_base || name == DW_AT_GNU_addr_base)
        facts->address_base = attribute_number(die->file, attribute).value;
    else if (name == DW_AT_GNU_dwo_id)
        facts->split_id = attribute_number(die->file, attribute).value;
    else if (name == DW_AT_stmt_list)
        facts->line_table = attribute_number(die->file, attribute);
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
