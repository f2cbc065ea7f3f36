/* Type entries to nodes, spelled the same way whichever compiler wrote them. */
#include "dwarf_reader.h"

#include "abicheck/base/limits.h"
#include "abicheck/model/file_kinds.h"
#include "abicheck/platform/build_flags.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/target.h"

#include <string.h>

enum { MOST_DIMENSIONS = 32 };

const char *keep_string(DwarfReader *reader, const char *text)
{
    return intern(reader->arena, &reader->strings, text);
}

void pop_members(DwarfReader *reader, size_t first, Type *type)
{
    if (reader->members.count > first)
        type_set_members(reader->types, type, reader->members.items + first,
                         reader->members.count - first);
    reader->members.count = first;
}

DieRef *entry_of(DwarfReader *reader, TypeId id)
{
    while (reader->entries.count <= id)
        vec_push(&reader->scratch, &reader->entries, (DieRef){0});
    return &reader->entries.items[id];
}

const Strings *files_of(DwarfReader *reader, const Die *die)
{
    DieRef unit = die_unit(die);
    uint32_t known = number_map_get(&reader->files_of_unit, entry_key(unit));
    if (!known) {
        Die entry = die_at(unit);
        if (die->file->object->is_split && entry.tag != DW_TAG_type_unit) {
            die_release(&entry);
            entry = die_at(reader->skeleton);
        }
        Strings files = {0};
        if (entry.handle)
            files = die_source_files(&entry, &reader->scratch, &reader->file_names);
        die_release(&entry);
        vec_push(&reader->scratch, &reader->file_lists, files);
        known = (uint32_t)reader->file_lists.count;
        number_map_put(&reader->scratch, &reader->files_of_unit, entry_key(unit), known);
    }
    return &reader->file_lists.items[known - 1];
}

static Location find_location(DwarfReader *reader, const Die *die, const DieFacts *facts)
{
    if (!facts->file_index.is_present)
        return (Location){0};
    const Strings *files = files_of(reader, die);
    const char *path =
        facts->file_index.value < files->count ? files->items[facts->file_index.value] : NULL;
    if (!path)
        return (Location){0};
    /* Paths are interned, so the address is a key. */
    uint32_t known = number_map_get(&reader->file_of_path, (uintptr_t)path);
    if (!known) {
        vec_push(&reader->scratch, &reader->source_files, debug_source_file(reader->arena, path));
        known = (uint32_t)reader->source_files.count;
        number_map_put(&reader->scratch, &reader->file_of_path, (uintptr_t)path, known);
    }
    return (Location){.file = reader->source_files.items[known - 1], .line = (uint32_t)facts->line};
}

Location entry_location(DwarfReader *reader, const Die *die, const DieFacts *facts)
{
    return reader->needs_files ? find_location(reader, die, facts) : (Location){0};
}

Location record_location(DwarfReader *reader, TypeId id)
{
    Die die = die_at(*entry_of(reader, id));
    DieFacts facts;
    die_read(&die, &facts);
    Location where = find_location(reader, &die, &facts);
    die_release(&die);
    return where;
}

static TypeId float_type(const TypeGraph *graph, uint64_t size, const char *name)
{
    if (size == 16 && (strstr(name, "128") || size != graph->target->long_double_size))
        return ID_FLOAT128;
    if (size == 2)
        return strstr(name, "bf16") ? ID_BFLOAT16 : ID_FLOAT16;
    if (size == graph->target->long_double_size && (size != 8 || strstr(name, "long")))
        return ID_LONG_DOUBLE;
    if (size == 4 || size == 8)
        return size == 4 ? ID_FLOAT : ID_DOUBLE;
    return NO_TYPE;
}

static TypeId integer_type(DwarfReader *reader, uint64_t size, bool is_signed, const char *name)
{
    TypeGraph *graph = reader->types;
    if (same_string(name, "char") && size == 1) {
        reader->char_sign = flags_of_char_sign(is_signed);
        return ID_CHAR;
    }
    TypeId id = type_integer(graph, size, is_signed);
    TypeId named = (TypeId)(strstr(name, "long long") ? ID_LONG_LONG : ID_LONG) + !is_signed;
    if (strstr(name, "long") && type_at(graph, named)->size == size)
        id = named;
    /* wchar_t and char16_t are keywords in C++ and typedefs in C. */
    if (id && ends_with(name, "_t"))
        return type_add(
            graph, &(Type){.kind = TYPE_TYPEDEF, .name = keep_string(reader, name), .target = id});
    return id;
}

static TypeId base_type(DwarfReader *reader, const DieFacts *facts)
{
    const char *name = facts->name ? facts->name : "?";
    uint64_t size = facts->byte_size.value;
    TypeId id = NO_TYPE;
    switch (facts->encoding) {
    case DW_ATE_boolean:
        id = size == 1 ? ID_BOOL : NO_TYPE;
        break;
    case DW_ATE_float:
        id = float_type(reader->types, size, name);
        break;
    case DW_ATE_complex_float:
        id = float_type(reader->types, size / 2, name);
        id = id ? type_derived(reader->types, TYPE_COMPLEX, id, 0) : NO_TYPE;
        break;
    case DW_ATE_signed:
    case DW_ATE_signed_char:
        id = integer_type(reader, size, true, name);
        break;
    case DW_ATE_unsigned:
    case DW_ATE_unsigned_char:
    case DW_ATE_UTF:
        id = integer_type(reader, size, false, name);
        break;
    default:
        break;
    }
    return id ? id : type_unknown(reader->types, name);
}

static TypeId array_type(DwarfReader *reader, const Die *die, const DieFacts *facts)
{
    uint64_t counts[MOST_DIMENSIONS];
    size_t dimensions = 0;
    die_each_child (child, die) {
        DieFacts bounds;
        die_read(&child, &bounds);
        uint64_t count = bounds.has_dynamic_bound ? COUNT_UNDETERMINED : COUNT_UNBOUNDED;
        if (bounds.count.is_present)
            count = bounds.count.value;
        else if (bounds.upper_bound.is_present)
            count = bounds.upper_bound.value == UINT32_MAX ? 0 : bounds.upper_bound.value + 1;
        if (child.tag == DW_TAG_subrange_type && dimensions < MOST_DIMENSIONS)
            counts[dimensions++] = count;
    }
    if (!dimensions)
        counts[dimensions++] = COUNT_UNBOUNDED;
    TypeId id = read_type(reader, facts->type);
    while (dimensions)
        id = type_derived(reader->types, facts->is_vector ? TYPE_VECTOR : TYPE_ARRAY, id,
                          counts[--dimensions]);
    return id;
}

static int64_t enumerator_value(uint64_t bits, uint64_t size, const Type *underlying)
{
    if (size >= 8 || !size || underlying->kind != TYPE_INTEGER)
        return (int64_t)bits;
    uint64_t mask = ((uint64_t)1 << size * 8) - 1;
    return (int64_t)(underlying->is_signed && (bits & mask) > mask / 2 ? bits | ~mask
                                                                       : bits & mask);
}

/* The name of a record or enum, and the key under which all units share its node. */
typedef struct Naming {
    const char *name;
    const char *key; /* NULL if it has no linkage */
} Naming;

static const char *plain_c_name(const DieFacts *facts)
{
    if (facts->name || !facts->specification.file)
        return facts->name;
    Die declaration = die_at(facts->specification);
    const char *name = declaration.handle ? die_name(&declaration) : NULL;
    die_release(&declaration);
    return name;
}

/* Whether a name has a part that belongs to one unit, as `Box<(anonymous namespace)::Lid>` has. */
static bool lacks_linkage(const char *name)
{
    /* gcc writes a lambda as `<lambda (int)>`, and clang as `(lambda at box.cpp:2:16)`. */
    return strstr(name, "(anonymous") || strstr(name, "<lambda (") || strstr(name, "<lambda<") ||
           strstr(name, "(lambda at ");
}

static Naming naming_of(DwarfReader *reader, const Die *die, const DieFacts *facts)
{
    const char *name = reads_classes(reader) ? qualified_name(reader, die) : NULL;
    if (!name)
        return (Naming){.name = plain_c_name(facts)};
    if (lacks_linkage(name))
        return (Naming){.name = name};
    /* Two types may share a name, in C and in practice in C++ too. Size or line tells them apart.
     */
    const Type *first =
        type_at(reader->types, (TypeId)map_number(&reader->records.shared_types, name));
    bool is_another = !facts->is_declaration && (first->is_complete || first->is_unread) &&
                      ((first->size && first->size != facts->byte_size.value) ||
                       (first->where.line != facts->line && !strchr(name, '<')));
    if (first->kind && (first->kind == TYPE_ENUM) != (die->tag == DW_TAG_enumeration_type))
        is_another = true;
    return (Naming){name, is_another ? arena_printf(&reader->scratch, "%s %u %u %u", name, die->tag,
                                                    (unsigned)facts->byte_size.value,
                                                    (unsigned)facts->line)
                                     : name};
}

static TypeId shared_type(const DwarfReader *reader, Naming naming)
{
    return naming.key ? (TypeId)map_number(&reader->records.shared_types, naming.key) : NO_TYPE;
}

static TypeId share_type(DwarfReader *reader, Naming naming, TypeId id)
{
    if (naming.key)
        map_put_number(&reader->scratch, &reader->records.shared_types, naming.key, id);
    return id;
}

static const char *enumerator_name(DwarfReader *reader, const char *scope, const char *name)
{
    return keep_string(reader,
                       scope[0] ? arena_printf(&reader->scratch, "%s::%s", scope, name) : name);
}

static TypeId enum_type(DwarfReader *reader, const Die *die, const DieFacts *facts)
{
    TypeGraph *graph = reader->types;
    Naming naming = naming_of(reader, die, facts);
    if (type_at(graph, shared_type(reader, naming))->is_complete)
        return shared_type(reader, naming);
    const Type *underlying = type_resolved(graph, read_type(reader, facts->type));
    Type type = {.kind = TYPE_ENUM,
                 .name = keep_string(reader, naming.name),
                 .is_complete = !facts->is_declaration,
                 .size = facts->byte_size.is_present ? facts->byte_size.value : underlying->size,
                 .where = entry_location(reader, die, facts)};
    const char *scope = reads_classes(reader) ? enclosing_name(reader, die) : "";
    if (type.name && die_has(die, DW_AT_enum_class)) {
        scope = type.name;
        type.is_scoped = reads_classes(reader);
    }
    size_t first = reader->members.count;
    die_each_child (child, die) {
        DieFacts enumerator;
        die_read(&child, &enumerator);
        if (child.tag != DW_TAG_enumerator || !enumerator.name)
            continue;
        Member member = {.name = enumerator_name(reader, scope, enumerator.name),
                         .value = enumerator_value(enumerator.value.value, type.size, underlying),
                         .value_undetermined = !enumerator.value.is_present,
                         .where = type.where};
        type.is_signed |=
            member.value < 0 && (underlying->kind != TYPE_INTEGER || underlying->is_signed);
        vec_push(&reader->scratch, &reader->members, member);
    }
    type.align = type_at(graph, type_integer(graph, type.size, true))->align;
    pop_members(reader, first, &type);
    return share_type(reader, naming, type_add(graph, &type));
}

static const char *convention_name(TypeGraph *graph, uint64_t code)
{
    /* The codes that LLVM assigns in Dwarf.def. */
    switch (code) {
    case 0xb1:
        return "stdcall";
    case 0xb3:
        return "fastcall";
    case 0xb5:
        return "thiscall";
    case 0xc0:
        return "vectorcall";
    case 0xc1:
        return "ms_abi";
    case 0xc8:
        return "swiftcall";
    case 0xc9:
        return "preserve_most";
    case 0xca:
        return "preserve_all";
    case 0xcb:
        return "regcall";
    case 0xc2:
        return graph->target->system == SYSTEM_WINDOWS ? "sysv_abi" : NULL;
    case 0xc3:
        return graph->target->processor->elf_machine == EM_AARCH64 ? "aarch64_vector_pcs" : "aapcs";
    case 0xc4: /* with hard floats, as on our ARM target anyway */
        return NULL;
    default:
        /* A vendor's code that has no name here still differs from every other. */
        return code >= DW_CC_lo_user ? arena_printf(graph->arena, "dwarf_cc_%u", (unsigned)code)
                                     : NULL;
    }
}

static void add_parameter(DwarfReader *reader, const char *name, DieRef type, bool is_promoted)
{
    TypeGraph *graph = reader->types;
    TypeId id = type.file ? type_as_parameter(graph, read_type(reader, type)) : NO_TYPE;
    /* No compiler writes this, and spelled out it would read as no parameter at all. */
    id = id == ID_VOID ? NO_TYPE : id;
    if (is_promoted && type_resolve(graph, id) == ID_FLOAT)
        id = ID_DOUBLE;
    vec_push(&reader->scratch, &reader->members,
             (Member){.name = keep_string(reader, name), .type = id});
}

/* The parameters of one pack share a name, which gcc does not give. */
static void add_pack(DwarfReader *reader, const Die *pack)
{
    die_each_child (child, pack) {
        DieFacts parameter;
        die_read(&child, &parameter);
        if (child.tag == DW_TAG_formal_parameter)
            add_parameter(reader, NULL, parameter.type, false);
    }
}

static TypeId function_type(DwarfReader *reader, const Die *die, const DieFacts *facts,
                            bool lists_this)
{
    TypeGraph *graph = reader->types;
    Type type = {.kind = TYPE_FUNCTION,
                 .convention = convention_name(graph, facts->convention),
                 .target = type_unqualified(graph, read_type(reader, facts->type))};
    type.convention_undetermined = !type.convention && !reader->records_conventions;
    size_t first = reader->members.count;
    bool is_first = true;
    die_each_child (child, die) {
        type.is_variadic |= child.tag == DW_TAG_unspecified_parameters;
        if (child.tag == DW_TAG_GNU_formal_parameter_pack)
            add_pack(reader, &child);
        if (child.tag != DW_TAG_formal_parameter)
            continue;
        DieFacts parameter;
        die_read(&child, &parameter);
        /* Without a prototype, callers pass a float as a double. */
        bool is_promoted = reader->is_c && !facts->is_prototyped;
        /* Other hidden parameters than `this` follow from the mangled name. */
        if (!parameter.is_artificial || !reads_classes(reader))
            add_parameter(reader, parameter.name, parameter.type, is_promoted);
        else if (is_first && lists_this)
            add_parameter(reader, THIS_PARAMETER, parameter.type, false);
        else if (is_first)
            type.qualifiers = (uint8_t)type_qualifiers(
                graph, type_resolved(graph, read_type(reader, parameter.type))->target);
        is_first = false;
    }
    pop_members(reader, first, &type);
    /* This is how C compilers describe `int (*)()`. */
    type.lacks_prototype =
        type.is_variadic && !type.member_count && !facts->is_prototyped && !facts->linkage_name;
    type.is_variadic &= !type.lacks_prototype;
    return type_add(graph, &type);
}

TypeId read_function_type(DwarfReader *reader, const Die *die, const DieFacts *facts)
{
    return function_type(reader, die, facts, true);
}

TypeId read_method_type(DwarfReader *reader, const Die *die, const DieFacts *facts)
{
    return function_type(reader, die, facts, false);
}

/* clang places an explicit instance where it is asked for, and its members in the template. */
static Location location_of_template(DwarfReader *reader, const Die *instance, Location stated)
{
    Location where = {0};
    die_each_child (child, instance) {
        DieFacts facts;
        if (where.file || (child.tag != DW_TAG_member && child.tag != DW_TAG_subprogram))
            continue;
        die_read(&child, &facts);
        where = entry_location(reader, &child, &facts);
    }
    return where.file && !is_source_path(where.file->path) ? where : stated;
}

/* The record behind `va_list`. g++ calls it "typedef __va_list_tag __va_list_tag". */
static bool is_va_list_record(const char *name)
{
    return name && (ends_with(name, "__va_list_tag") || same_string(name, "__va_list"));
}

static TypeId record_type(DwarfReader *reader, const Die *die, const DieFacts *facts)
{
    TypeGraph *graph = reader->types;
    if (is_va_list_record(facts->name)) {
        if (!reader->va_list)
            reader->va_list = type_va_list(graph);
        const Type *list = type_at(graph, reader->va_list);
        return list->kind == TYPE_ARRAY ? list->target : reader->va_list;
    }
    Naming naming = naming_of(reader, die, facts);
    TypeId id = shared_type(reader, naming);
    if (id &&
        (facts->is_declaration || type_at(graph, id)->is_unread || type_at(graph, id)->is_complete))
        return id;
    Type record = {.kind = die->tag == DW_TAG_union_type ? TYPE_UNION : TYPE_STRUCT,
                   .name = keep_string(reader, naming.name),
                   .size = facts->byte_size.value,
                   .is_compiled = true,
                   .is_unread = !facts->is_declaration,
                   .where = entry_location(reader, die, facts)};
    if (naming.key && strchr(naming.name, '<') && is_from_source_file(&record))
        record.where = location_of_template(reader, die, record.where);
    /* The definition takes the place of a declaration, and is to be visited anew. */
    if (id)
        *type_at(graph, id) = record;
    else
        id = share_type(reader, naming, type_add(graph, &record));
    TypeOrigin *origin = origin_of(&reader->records, id);
    *entry_of(reader, id) = die_ref(die);
    origin->stated_align = (uint32_t)facts->alignment;
    origin->has_stated_passing = facts->convention != 0;
    origin->runs_code = facts->convention == DW_CC_pass_by_reference;
    origin->ways_reached = 0;
    return id;
}

static TypeId typedef_type(DwarfReader *reader, const Die *die, const DieFacts *facts)
{
    TypeId target = read_type(reader, facts->type);
    const char *name = facts->name;
    if (name && reads_classes(reader))
        name = name_in(reader, enclosing_name(reader, die), name);
    /* Those of templates are many, and say nothing that their targets do not. */
    if (!name || (strchr(name, '<') && !facts->alignment))
        return target;
    return type_add(reader->types, &(Type){.kind = TYPE_TYPEDEF,
                                           .name = keep_string(reader, name),
                                           .target = target,
                                           .align = (uint32_t)facts->alignment,
                                           .where = entry_location(reader, die, facts)});
}

static TypeId member_pointer_type(DwarfReader *reader, const DieFacts *facts)
{
    TypeGraph *graph = reader->types;
    TypeId owner = type_resolve(graph, read_type(reader, facts->containing_type));
    return type_is_record(type_at(graph, owner))
               ? type_member_pointer(graph, owner, read_type(reader, facts->type))
               : NO_TYPE;
}

static TypeId convert(DwarfReader *reader, const Die *die, const DieFacts *facts)
{
    TypeGraph *graph = reader->types;
    if (facts->signature.file)
        return read_type(reader, facts->signature);
    switch (die->tag) {
    case DW_TAG_base_type:
        return base_type(reader, facts);
    case DW_TAG_pointer_type:
        return type_pointer(graph, read_type(reader, facts->type));
    case DW_TAG_reference_type:
        return type_derived(graph, TYPE_REFERENCE, read_type(reader, facts->type),
                            REFERENCE_LVALUE);
    case DW_TAG_rvalue_reference_type:
        return type_derived(graph, TYPE_REFERENCE, read_type(reader, facts->type),
                            REFERENCE_RVALUE);
    case DW_TAG_ptr_to_member_type:
        return member_pointer_type(reader, facts);
    case DW_TAG_const_type:
        return type_qualified(graph, read_type(reader, facts->type), QUALIFIER_CONST);
    case DW_TAG_volatile_type:
        return type_qualified(graph, read_type(reader, facts->type), QUALIFIER_VOLATILE);
    case DW_TAG_atomic_type:
        return type_qualified(graph, read_type(reader, facts->type), QUALIFIER_ATOMIC);
    case DW_TAG_restrict_type:
        return read_type(reader, facts->type);
    case DW_TAG_array_type:
        return array_type(reader, die, facts);
    case DW_TAG_enumeration_type:
        return enum_type(reader, die, facts);
    case DW_TAG_subroutine_type:
        return read_method_type(reader, die, facts);
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type:
        return record_type(reader, die, facts);
    case DW_TAG_typedef:
        return typedef_type(reader, die, facts);
    case DW_TAG_unspecified_type:
        if (same_string(facts->name, "decltype(nullptr)"))
            return type_pointer(graph, ID_VOID);
        return facts->name ? type_unknown(graph, facts->name) : NO_TYPE;
    default:
        /* Fortran and Ada have more kinds of type, but no compiler makes one of these a type. */
        if (die->tag == DW_TAG_member || die->tag == DW_TAG_formal_parameter ||
            die->tag == DW_TAG_subprogram || die->tag == DW_TAG_variable ||
            die->tag == DW_TAG_compile_unit)
            dwarf_file_corrupt(die->file, "a type reference leads to something else");
        return NO_TYPE;
    }
}

bool is_byte_swapped(const DwarfReader *reader, DieRef type)
{
    return type.file && number_map_get(&reader->byte_swapped, entry_key(type));
}

static void note_byte_order(DwarfReader *reader, const Die *die, const DieFacts *facts)
{
    uint64_t foreign = reader->types->target->processor->big_endian ? DW_END_little : DW_END_big;
    bool wraps_its_type = die->tag == DW_TAG_array_type || die->tag == DW_TAG_typedef ||
                          die->tag == DW_TAG_const_type || die->tag == DW_TAG_volatile_type;
    if ((facts->endianity == foreign && facts->byte_size.value > 1) ||
        (wraps_its_type && is_byte_swapped(reader, facts->type)))
        number_map_put(&reader->scratch, &reader->byte_swapped, entry_key(die_ref(die)), 1);
}

TypeId read_type(DwarfReader *reader, DieRef ref)
{
    if (!ref.file)
        return ID_VOID;
    TypeId id = number_map_get(&reader->type_of_entry, entry_key(ref));
    if (id)
        return id;
    if (reader->depth >= LIMIT_TYPE_DEPTH || reader->types->too_deep) {
        dwarf_file_corrupt(ref.file, "a type refers to itself, or nests deeper than the limit");
        return NO_TYPE;
    }
    Die die = die_at(ref);
    DieFacts facts;
    die_read(&die, &facts);
    reader->depth++;
    id = die.handle ? convert(reader, &die, &facts) : NO_TYPE;
    reader->depth--;
    note_byte_order(reader, &die, &facts);
    die_release(&die);
    if (id)
        number_map_put(&reader->scratch, &reader->type_of_entry, entry_key(ref), id);
    return id;
}
