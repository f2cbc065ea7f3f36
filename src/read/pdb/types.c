/* Leaves to nodes. CodeView has no typedefs, but for the one that names an unnamed tag. */
#include "pdb_reader.h"

#include "abicheck/base/limits.h"
#include "abicheck/platform/classes.h"
#include "abicheck/platform/cxx_spelling.h"
#include "abicheck/platform/layout.h"

static TypeId basic_type(TypeGraph *graph, uint32_t code)
{
    static const struct {
        uint8_t code;
        TypeId id;
        const char *alias;
    } types[] = {{0x03, .id = ID_VOID},
                 {0x08, .id = ID_LONG},
                 {0x10, .id = ID_SIGNED_CHAR},
                 {0x11, .id = ID_SHORT},
                 {0x12, .id = ID_LONG},
                 {0x13, .id = ID_LONG_LONG},
                 {0x14, .id = ID_INT128},
                 {0x20, .id = ID_UNSIGNED_CHAR},
                 {0x21, .id = ID_UNSIGNED_SHORT},
                 {0x22, .id = ID_UNSIGNED_LONG},
                 {0x23, .id = ID_UNSIGNED_LONG_LONG},
                 {0x24, .id = ID_UNSIGNED_INT128},
                 {0x30, .id = ID_BOOL},
                 {0x40, .id = ID_FLOAT},
                 {0x41, .id = ID_DOUBLE},
                 {0x42, .id = ID_LONG_DOUBLE},
                 {0x43, .id = ID_LONG_DOUBLE},
                 {0x46, .id = ID_FLOAT16},
                 {0x68, .id = ID_SIGNED_CHAR},
                 {0x69, .id = ID_UNSIGNED_CHAR},
                 {0x70, .id = ID_CHAR},
                 {0x71, ID_UNSIGNED_SHORT, "wchar_t"},
                 {0x72, .id = ID_SHORT},
                 {0x73, .id = ID_UNSIGNED_SHORT},
                 {0x74, .id = ID_INT},
                 {0x75, .id = ID_UNSIGNED},
                 {0x76, .id = ID_LONG_LONG},
                 {0x77, .id = ID_UNSIGNED_LONG_LONG},
                 {0x78, .id = ID_INT128},
                 {0x79, .id = ID_UNSIGNED_INT128},
                 {0x7a, ID_UNSIGNED_SHORT, "char16_t"},
                 {0x7b, ID_UNSIGNED, "char32_t"},
                 {0x7c, ID_UNSIGNED_CHAR, "char8_t"}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (types[i].code != code)
            continue;
        Type alias = {.kind = TYPE_TYPEDEF, .name = types[i].alias, .target = types[i].id};
        return alias.name ? type_add(graph, &alias) : alias.target;
    }
    return code ? type_unknown(graph, arena_printf(graph->arena, "codeview_%x", code)) : NO_TYPE;
}

static TypeId modified_type(PdbReader *reader, Cursor body)
{
    TypeId target = read_pdb_type(reader, take_number(&body, 4));
    return type_qualified(reader->records.types, target,
                          take_number(&body, 2) & (QUALIFIER_CONST | QUALIFIER_VOLATILE));
}

static TypeId pointer_type(PdbReader *reader, Cursor body)
{
    enum { LVALUE = 1, TO_FIELD, TO_METHOD, RVALUE, IS_VOLATILE = 0x200, IS_CONST = 0x400 };
    TypeGraph *graph = reader->records.types;
    TypeId id = read_pdb_type(reader, take_number(&body, 4));
    uint32_t attributes = take_number(&body, 4);
    uint32_t mode = attributes >> 5 & 7;
    if (mode == TO_FIELD || mode == TO_METHOD)
        id = type_member_pointer(graph, read_pdb_type(reader, take_number(&body, 4)), id);
    else if (mode == LVALUE || mode == RVALUE)
        id = type_derived(graph, TYPE_REFERENCE, id,
                          mode == RVALUE ? REFERENCE_RVALUE : REFERENCE_LVALUE);
    else
        id = type_pointer(graph, id);
    return type_qualified(graph, id,
                          (attributes & IS_CONST ? QUALIFIER_CONST : 0U) |
                              (attributes & IS_VOLATILE ? QUALIFIER_VOLATILE : 0U));
}

/* The leaf gives the array's size in bytes, and no count. */
static TypeId array_type(PdbReader *reader, Cursor body)
{
    TypeGraph *graph = reader->records.types;
    TypeId element = read_pdb_type(reader, take_number(&body, 4));
    take_number(&body, 4);
    uint64_t size = (uint64_t)take_numeric(&body);
    uint64_t step = 1;
    TypeId inner = element;
    for (; type_resolved(graph, inner)->kind == TYPE_ARRAY;
         inner = type_resolved(graph, inner)->target)
        step *= type_resolved(graph, inner)->count;
    step *= type_extent(graph, inner).size;
    uint64_t count = step && size % step == 0 ? size / step : COUNT_UNDETERMINED;
    return type_derived(graph, TYPE_ARRAY, element, size ? count : COUNT_UNBOUNDED);
}

static const char *convention_name(const Target *target, uint32_t code)
{
    enum { FASTCALL = 0x04, STDCALL = 0x07, VECTORCALL = 0x18 };
    if (code == VECTORCALL)
        return "vectorcall";
    if (target->calling_rules != CALLS_I386)
        return NULL;
    if (code == STDCALL)
        return "stdcall";
    return code == FASTCALL ? "fastcall" : NULL;
}

/* A last parameter with the type index 0 stands for `...`. */
static void add_parameters(PdbReader *reader, uint32_t index, Type *function, Members *members)
{
    Leaf list = leaf_at(reader, index);
    uint32_t count = list.kind == LF_ARGLIST ? take_number(&list.body, 4) : 0;
    for (; count && !error_is_set(reader->error); count--) {
        uint32_t parameter = take_number(&list.body, 4);
        TypeId id = type_as_parameter(reader->records.types, read_pdb_type(reader, parameter));
        if (!parameter && count == 1)
            function->is_variadic = true;
        else
            vec_push(&reader->scratch, members, (Member){.type = id == ID_VOID ? NO_TYPE : id});
    }
}

/* `names` is NULL but for an export. */
static TypeId function_type(PdbReader *reader, Leaf leaf, const Strings *names)
{
    TypeGraph *graph = reader->records.types;
    Type function = {
        .kind = TYPE_FUNCTION,
        .target = type_unqualified(graph, read_pdb_type(reader, take_number(&leaf.body, 4)))};
    Members members = {0};
    take_bytes(&leaf.body, leaf.kind == LF_MFUNCTION ? 4 : 0);
    TypeId self =
        leaf.kind == LF_MFUNCTION ? read_pdb_type(reader, take_number(&leaf.body, 4)) : NO_TYPE;
    if (self && names)
        vec_push(&reader->scratch, &members,
                 (Member){THIS_PARAMETER, .type = type_unqualified(graph, self)});
    else if (self)
        function.qualifiers = (uint8_t)type_qualifiers(graph, type_resolved(graph, self)->target);
    function.convention = convention_name(graph->target, take_number(&leaf.body, 4) & 0xff);
    size_t first = members.count;
    add_parameters(reader, take_number(&leaf.body, 4), &function, &members);
    for (size_t i = first; names && names->count >= members.count - first && i < members.count; i++)
        members.items[i].name = *names->items[i - first] ? intern(reader->arena, &reader->strings,
                                                                  names->items[i - first])
                                                         : NULL;
    /* This is how C compilers describe `int (*)()`. */
    function.lacks_prototype = function.is_variadic && !members.count && !self;
    function.is_variadic &= !function.lacks_prototype;
    type_set_members(graph, &function, members.items, members.count);
    return type_add(graph, &function);
}

TypeId read_exported_function(PdbReader *reader, uint32_t index, const Strings *parameters)
{
    Leaf leaf = leaf_at(reader, index);
    return leaf.kind == LF_PROCEDURE || leaf.kind == LF_MFUNCTION
               ? function_type(reader, leaf, parameters)
               : NO_TYPE;
}

/* CodeView does not mark an `enum class`, so only the headers tell where its names belong. */
static void read_enumerators(PdbReader *reader, const Tag *tag, Type *type)
{
    const Map *scoped = reader->records.options->scoped_enums;
    const Type *underlying =
        type_resolved(reader->records.types, read_pdb_type(reader, tag->underlying));
    Arena scratch = {0};
    const char *name = reads_classes(reader) ? usual_name(reader, tag->name ? tag->name : "") : "";
    type->is_scoped = scoped && map_has(scoped, name);
    const char *scope =
        arena_substring(&scratch, name, type->is_scoped ? strlen(name) : scope_length(name));
    type->size = underlying->size;
    type->align = underlying->align;
    type->is_signed = underlying->is_signed;
    uint64_t bits = type->size ? type->size * 8 : 64;
    ListedFields fields = fields_at(reader, &scratch, tag->fields);
    Members members = {0};
    vec_each (field, &fields) {
        const char *whole = arena_concat(&scratch, scope, *scope ? "::" : "", field->name);
        if (field->kind == LF_ENUMERATE && *field->name)
            vec_push(
                &scratch, &members,
                (Member){intern(reader->arena, &reader->strings, whole),
                         .value = (int64_t)widened((uint64_t)field->number, bits, type->is_signed),
                         .where = type->where});
    }
    type_set_members(reader->records.types, type, members.items, members.count);
    arena_release(&scratch);
}

static TypeId tagged_type(PdbReader *reader, uint32_t index, const Tag *tag)
{
    RecordReader *records = &reader->records;
    Type type = {.kind = (uint8_t)tag->kind,
                 .name = usual_name(reader, tag->name),
                 .size = tag->size,
                 .where = reader->places[index - FIRST_TYPE_INDEX]};
    if (tag->kind == TYPE_ENUM) {
        type.is_complete = !tag->is_forward;
        read_enumerators(reader, tag, &type);
    } else {
        type.is_compiled = true;
        type.is_unread = !tag->is_forward;
    }
    TypeId id = type_add(records->types, &type);
    number_map_put(&reader->scratch, &reader->index_of_type, id, index);
    if (type.name && reads_classes(reader) && !map_has(&records->shared_types, type.name))
        map_put_number(&reader->scratch, &records->shared_types, type.name, id);
    uint32_t alias = tag->name ? 0 : number_map_get(&reader->typedefs, index);
    if (!alias)
        return id;
    return type_add(records->types,
                    &(Type){.kind = TYPE_TYPEDEF,
                            .name = usual_name(reader, reader->typedef_names.items[alias - 1]),
                            .target = id,
                            .where = type.where});
}

static TypeId convert(PdbReader *reader, uint32_t index)
{
    TypeGraph *graph = reader->records.types;
    if (index < FIRST_TYPE_INDEX)
        return index >> 8 ? type_pointer(graph, read_pdb_type(reader, index & 0xff))
                          : basic_type(graph, index);
    Leaf leaf = leaf_at(reader, index);
    switch (leaf.kind) {
    case LF_MODIFIER:
        return modified_type(reader, leaf.body);
    case LF_POINTER:
        return pointer_type(reader, leaf.body);
    case LF_ARRAY:
        return array_type(reader, leaf.body);
    case LF_PROCEDURE:
    case LF_MFUNCTION:
        return function_type(reader, leaf, NULL);
    default:
        break;
    }
    Tag tag = tag_at(reader, index);
    uint32_t definition = definition_of(reader, index);
    if (definition != index)
        return read_pdb_type(reader, definition);
    return tag.kind ? tagged_type(reader, index, &tag) : NO_TYPE;
}

TypeId read_pdb_type(PdbReader *reader, uint32_t index)
{
    uint32_t known = number_map_get(&reader->type_of_index, index);
    if (known)
        return known - 1;
    if (reader->depth >= LIMIT_TYPE_DEPTH || reader->records.types->too_deep)
        pdb_corrupt(reader->file, "a type refers to itself, or nests deeper than the limit");
    if (error_is_set(reader->error))
        return NO_TYPE;
    reader->depth++;
    TypeId id = convert(reader, index);
    reader->depth--;
    number_map_put(&reader->scratch, &reader->type_of_index, index, id + 1);
    return id;
}
