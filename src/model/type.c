#include "abicheck/model/type.h"

#include "abicheck/base/limits.h"
#include "abicheck/base/path.h"
#include "abicheck/model/file_kinds.h"

#include <string.h>

TypeId type_add(TypeGraph *graph, const Type *type)
{
    Type *node = arena_clone(graph->arena, type, sizeof *type);
    node->depth = 0;
    for (uint32_t i = 0; !type_is_record(node) && i < type_edge_count(node); i++) {
        uint16_t below = type_at(graph, *type_edge(node, i))->depth;
        if (below >= node->depth)
            node->depth = (uint16_t)(below + 1);
    }
    if (node->depth > LIMIT_TYPE_DEPTH) {
        graph->too_deep = true;
        return NO_TYPE;
    }
    vec_push(graph->arena, &graph->nodes, node);
    return (TypeId)(graph->nodes.count - 1);
}

void type_prefetch(const TypeGraph *graph, TypeId soon, TypeId later)
{
    /* What a node refers to was mostly made just before it. */
    enum { NEIGHBOURS = 4 };
    for (TypeId back = 0; back < NEIGHBOURS && back < later; back++) {
        __builtin_prefetch(type_at(graph, later - back));
        __builtin_prefetch(&type_at(graph, later - back)->where);
    }
    __builtin_prefetch(type_at(graph, soon)->members);
    __builtin_prefetch(type_at(graph, type_at(graph, soon)->target));
}

void type_set_members(TypeGraph *graph, Type *type, const Member *members, size_t count)
{
    type->members = count ? arena_clone(graph->arena, members, count * sizeof *members) : NULL;
    type->member_count = (uint32_t)count;
}

static TypeIds *table_by_target(DerivedTypes *derived, const Type *type)
{
    if (type->count)
        return NULL;
    if (type->kind == TYPE_QUALIFIED)
        return type->qualifiers == QUALIFIER_CONST ? &derived->constants : NULL;
    if (type->kind == TYPE_REFERENCE)
        return &derived->references;
    return type->kind == TYPE_POINTER ? &derived->pointers : NULL;
}

static TypeId hashed_node(TypeGraph *graph, const Type *type)
{
    uint64_t shape = (uint64_t)type->target << 16 | (uint64_t)type->kind << 8 | type->qualifiers;
    uint64_t key = hash_mix(hash_mix(0, shape), type->count);
    TypeId id = number_map_get(&graph->derived.others, key);
    const Type *held = type_at(graph, id);
    if (held->kind == type->kind && held->target == type->target && held->count == type->count &&
        held->qualifiers == type->qualifiers)
        return id;
    id = type_add(graph, type);
    if (id)
        number_map_put(graph->arena, &graph->derived.others, key, id);
    return id;
}

static TypeId shared_node(TypeGraph *graph, const Type *type)
{
    TypeIds *table = table_by_target(&graph->derived, type);
    if (!table)
        return hashed_node(graph, type);
    vec_reach(graph->arena, table, type->target);
    if (!table->items[type->target])
        table->items[type->target] = type_add(graph, type);
    return table->items[type->target];
}

TypeId type_derived(TypeGraph *graph, TypeKind kind, TypeId target, uint64_t count)
{
    return shared_node(graph, &(Type){.kind = (uint8_t)kind, .target = target, .count = count});
}

TypeId type_pointer(TypeGraph *graph, TypeId target)
{
    return type_derived(graph, TYPE_POINTER, target, 0);
}

TypeId type_member_pointer(TypeGraph *graph, TypeId owner, TypeId target)
{
    Type pointer = {.kind = TYPE_MEMBER_POINTER, .target = target};
    type_set_members(graph, &pointer, &(Member){.type = owner}, 1);
    return type_add(graph, &pointer);
}

TypeId type_unknown(TypeGraph *graph, const char *name)
{
    TypeId id = (TypeId)map_number(&graph->unknowns, name);
    if (!id) {
        name = arena_string(graph->arena, name);
        id = type_add(graph, &(Type){.kind = TYPE_UNKNOWN, .name = name});
        map_put_number(graph->arena, &graph->unknowns, name, id);
    }
    return id;
}

TypeId type_qualified(TypeGraph *graph, TypeId target, unsigned qualifiers)
{
    const Type *type = type_at(graph, target);
    if (!qualifiers || type->kind == TYPE_FUNCTION)
        return target;
    if (type->kind == TYPE_ARRAY)
        return type_derived(graph, TYPE_ARRAY, type_qualified(graph, type->target, qualifiers),
                            type->count);
    if (type->kind == TYPE_QUALIFIED) {
        qualifiers |= type->qualifiers;
        target = type->target;
    }
    return shared_node(
        graph,
        &(Type){.kind = TYPE_QUALIFIED, .target = target, .qualifiers = (uint8_t)qualifiers});
}

TypeId type_integer(const TypeGraph *graph, uint64_t size, bool is_signed)
{
    for (TypeId id = ID_SIGNED_CHAR; id <= ID_UNSIGNED_INT128; id++)
        if (type_at(graph, id)->size == size && type_at(graph, id)->is_signed == is_signed)
            return id;
    return NO_TYPE;
}

TypeId type_builtin_named(const TypeGraph *graph, const char *name)
{
    for (TypeId id = ID_VOID; id < BUILTIN_TYPE_COUNT; id++)
        if (same_string(type_at(graph, id)->name, name))
            return id;
    return NO_TYPE;
}

TypeId type_unqualified(const TypeGraph *graph, TypeId id)
{
    return type_at(graph, id)->kind == TYPE_QUALIFIED ? type_at(graph, id)->target : id;
}

TypeId type_as_parameter(TypeGraph *graph, TypeId id)
{
    const Type *type = type_resolved(graph, id);
    if (type->kind == TYPE_ARRAY)
        return type_pointer(graph, type_qualified(graph, type->target, type_qualifiers(graph, id)));
    id = type_unqualified(graph, id);
    return type->kind == TYPE_FUNCTION ? type_pointer(graph, id) : id;
}

static bool is_transparent(const Type *type)
{
    return type->kind == TYPE_TYPEDEF || type->kind == TYPE_QUALIFIED;
}

TypeId type_resolve(const TypeGraph *graph, TypeId id)
{
    while (is_transparent(type_at(graph, id)))
        id = type_at(graph, id)->target;
    return id;
}

const Type *type_resolved(const TypeGraph *graph, TypeId id)
{
    return type_at(graph, type_resolve(graph, id));
}

TypeId type_element(const TypeGraph *graph, TypeId id)
{
    while (type_resolved(graph, id)->kind == TYPE_ARRAY)
        id = type_resolved(graph, id)->target;
    return type_resolve(graph, id);
}

unsigned type_qualifiers(const TypeGraph *graph, TypeId id)
{
    unsigned qualifiers = 0;
    for (const Type *type = type_at(graph, id); is_transparent(type) || type->kind == TYPE_ARRAY;
         type = type_at(graph, type->target))
        qualifiers |= type->qualifiers;
    return qualifiers;
}

bool type_is_opaque(const Type *type)
{
    return type_is_record(type) && (!type->is_complete || (!type->member_count && !type->size &&
                                                           !type->layout_undetermined));
}

bool is_from_source_file(const Type *type)
{
    return type->where.file && is_source_path(type->where.file->path);
}

bool is_from_c_header(const Type *type)
{
    const SourceFile *file = type->where.file;
    return !file || (strchr(path_name(file->path), '.') && !is_source_path(file->path) &&
                     header_kind(file->path) != HEADER_CXX &&
                     (header_kind(file->path) != HEADER_FRAGMENT || ends_with(file->path, ".inc")));
}

bool is_from_include(const Type *type, const Strings *includes)
{
    const char *path = type->where.file ? type->where.file->path : "";
    vec_each (include, includes) {
        const char *tail = path_after_dots(*include);
        if (ends_with(tail, "/")
                ? strstr(path, tail) != NULL
                : ends_with(path, tail) && same_string(path_name(path), path_name(tail)))
            return true;
    }
    return false;
}

const char *type_keyword(const Type *type)
{
    if (type->kind == TYPE_ENUM)
        return "enum";
    return type->kind == TYPE_UNION ? "union" : "struct";
}
