/* The types that a target's compilers have built in. */
#include "abicheck/platform/target.h"

static const struct {
    const char *name;
    TypeKind kind;
    uint8_t size; /* 0: the target decides */
    bool is_signed;
} builtins[BUILTIN_TYPE_COUNT] = {
    [ID_VOID] = {"void", TYPE_VOID, 0, false},
    [ID_BOOL] = {"bool", TYPE_INTEGER, 1, false},
    [ID_CHAR] = {"char", TYPE_INTEGER, 1, true},
    [ID_SIGNED_CHAR] = {"signed char", TYPE_INTEGER, 1, true},
    [ID_UNSIGNED_CHAR] = {"unsigned char", TYPE_INTEGER, 1, false},
    [ID_SHORT] = {"short", TYPE_INTEGER, 2, true},
    [ID_UNSIGNED_SHORT] = {"unsigned short", TYPE_INTEGER, 2, false},
    [ID_INT] = {"int", TYPE_INTEGER, 4, true},
    [ID_UNSIGNED] = {"unsigned int", TYPE_INTEGER, 4, false},
    [ID_LONG] = {"long", TYPE_INTEGER, 0, true},
    [ID_UNSIGNED_LONG] = {"unsigned long", TYPE_INTEGER, 0, false},
    [ID_LONG_LONG] = {"long long", TYPE_INTEGER, 8, true},
    [ID_UNSIGNED_LONG_LONG] = {"unsigned long long", TYPE_INTEGER, 8, false},
    [ID_INT128] = {"__int128", TYPE_INTEGER, 16, true},
    [ID_UNSIGNED_INT128] = {"unsigned __int128", TYPE_INTEGER, 16, false},
    [ID_FLOAT16] = {"_Float16", TYPE_FLOAT, 2, true},
    [ID_FLOAT] = {"float", TYPE_FLOAT, 4, true},
    [ID_DOUBLE] = {"double", TYPE_FLOAT, 8, true},
    [ID_LONG_DOUBLE] = {"long double", TYPE_FLOAT, 0, true},
    [ID_FLOAT128] = {"_Float128", TYPE_FLOAT, 16, true},
    [ID_BFLOAT16] = {"__bf16", TYPE_FLOAT, 2, true},
};

static Type builtin_type(const Target *target, TypeId id)
{
    Type type = {.name = builtins[id].name,
                 .kind = (uint8_t)builtins[id].kind,
                 .size = builtins[id].size,
                 .is_signed = builtins[id].is_signed};
    if (id == ID_LONG || id == ID_UNSIGNED_LONG)
        type.size = target->long_size;
    if (id == ID_CHAR)
        type.is_signed = !target->char_is_unsigned;
    type.align = type.size == 8 ? target->wide_align : (uint32_t)type.size;
    if (type.align > target->largest_align)
        type.align = target->largest_align;
    if (id == ID_LONG_DOUBLE) {
        type.size = target->long_double_size;
        type.align = target->long_double_align;
    }
    return type;
}

TypeGraph *type_graph_new(Arena *arena, const Target *target)
{
    TypeGraph *graph = NEW(arena, TypeGraph);
    graph->arena = arena;
    graph->target = target;
    for (TypeId id = 0; id < BUILTIN_TYPE_COUNT; id++) {
        Type type = builtin_type(target, id);
        vec_push(arena, &graph->nodes, arena_clone(arena, &type, sizeof type));
    }
    return graph;
}

TypeId type_va_list(TypeGraph *graph)
{
    const Target *target = graph->target;
    if (!target->va_list_size)
        return type_pointer(graph, ID_CHAR);
    Member state = {.name = "state",
                    .type = type_derived(graph, TYPE_ARRAY, ID_UNSIGNED_LONG,
                                         target->va_list_size / target->long_size)};
    Type record = {.kind = TYPE_STRUCT,
                   .name = "__va_list",
                   .size = target->va_list_size,
                   .align = target->processor->pointer_size,
                   .is_complete = true};
    type_set_members(graph, &record, &state, 1);
    if (!graph->va_list_record)
        graph->va_list_record = type_add(graph, &record);
    TypeId id = graph->va_list_record;
    return target->va_list_is_array ? type_derived(graph, TYPE_ARRAY, id, 1) : id;
}
