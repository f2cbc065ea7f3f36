/* Two nodes are equal if they look alike by themselves and their edges lead to equal nodes. Cycles
 * keep that from being a recursion, so this refines a partition: nodes that look alike start in one
 * class, and each round splits the classes whose edges lead to different classes, until a round
 * splits none. Take three units that each describe a list:
 *
 *     A: struct list { struct list *next; struct item *item; };  a: struct item { int n; };
 *     B: the same                                                b: struct item { int n; };
 *     C: the same                                                c: struct item { long n; };
 *
 * The classes start as {A B C} {a b c}. Round 1 splits off c, as long is not int. Round 2 splits
 * off C, which points at c. Round 3 splits nothing, so B becomes A and b becomes a.
 *
 * A class goes by its lowest ID. A hash only finds a candidate for a node's class, and a comparison
 * confirms it. */
#include "abicheck/model/merge.h"

typedef struct Partition {
    TypeGraph *graph;
    TypeId *look;  /* each node's class by its own fields */
    TypeId *class; /* and by its edges too, as far as the rounds have come */
} Partition;

typedef bool Equality(const Partition *partition, TypeId first, TypeId second);

/* The first node in `firsts` that equals this one, which is added if there is none. */
static TypeId first_equal(Arena *arena, NumberMap *firsts, const Partition *partition, TypeId id,
                          uint64_t hash, Equality *are_equal)
{
    for (TypeId first; (first = number_map_get(firsts, hash)); hash++)
        if (are_equal(partition, first, id))
            return first;
    number_map_put(arena, firsts, hash, id);
    return id;
}

static uint64_t mix_name(uint64_t hash, const char *name)
{
    return hash_mix(hash, name ? hash_bytes(name, strlen(name)) : 0);
}

static uint64_t hash_look(const Type *type)
{
    uint64_t hash = hash_mix(mix_name(type->kind, type->name), type->size);
    for (uint32_t i = 0; i < type->member_count; i++) {
        const Member *member = &type->members[i];
        hash = mix_name(hash, member->name);
        if (type->kind != TYPE_FUNCTION && member_has_offset(member))
            hash = hash_mix(hash, member->bit_offset);
    }
    return hash_mix(hash, type->member_count);
}

/* Names count, or one function would get those of another. */
static bool parameters_look_alike(const Member *a, const Member *b)
{
    return same_string(a->name, b->name) && a->bound == b->bound &&
           a->bound_is_static == b->bound_is_static;
}

static bool members_look_alike(const Member *a, const Member *b)
{
    if (a->kind != b->kind || !same_string(a->name, b->name))
        return false;
    if (member_has_symbol(a) ? !same_string(a->symbol, b->symbol) : a->bit_offset != b->bit_offset)
        return false;
    return a->bit_width == b->bit_width && a->is_byte_swapped == b->is_byte_swapped &&
           a->value_undetermined == b->value_undetermined && a->slot == b->slot &&
           a->access == b->access && a->is_pure == b->is_pure && a->is_final == b->is_final;
}

static bool flags_agree(const Type *a, const Type *b)
{
    return a->is_signed == b->is_signed && a->is_complete == b->is_complete &&
           a->is_variadic == b->is_variadic && a->lacks_prototype == b->lacks_prototype &&
           a->convention_undetermined == b->convention_undetermined &&
           a->is_unread == b->is_unread && a->layout_undetermined == b->layout_undetermined &&
           a->is_passed_by_address == b->is_passed_by_address &&
           a->is_made_inline == b->is_made_inline && a->is_final == b->is_final &&
           a->is_scoped == b->is_scoped;
}

static bool look_alike(const Partition *partition, TypeId first, TypeId second)
{
    const Type *a = type_at(partition->graph, first);
    const Type *b = type_at(partition->graph, second);
    if (a->kind != b->kind || a->size != b->size || a->align != b->align ||
        a->qualifiers != b->qualifiers || a->member_count != b->member_count ||
        !flags_agree(a, b) || !same_string(a->name, b->name) ||
        !same_string(a->convention, b->convention))
        return false;
    for (uint32_t i = 0; i < a->member_count; i++) {
        bool is_alike = a->kind == TYPE_FUNCTION
                            ? parameters_look_alike(&a->members[i], &b->members[i])
                            : members_look_alike(&a->members[i], &b->members[i]);
        if (!is_alike)
            return false;
    }
    return true;
}

static uint64_t hash_edges(const Partition *partition, TypeId id)
{
    Type *type = type_at(partition->graph, id);
    uint64_t hash = hash_mix(0, partition->look[id]);
    for (uint32_t i = 0; i < type_edge_count(type); i++)
        hash = hash_mix(hash, partition->class[*type_edge(type, i)]);
    return hash;
}

static bool edges_agree(const Partition *partition, TypeId first, TypeId second)
{
    Type *a = type_at(partition->graph, first);
    Type *b = type_at(partition->graph, second);
    if (partition->look[first] != partition->look[second])
        return false;
    for (uint32_t i = 0; i < type_edge_count(a); i++)
        if (partition->class[*type_edge(a, i)] != partition->class[*type_edge(b, i)])
            return false;
    return true;
}

/* One round. Returns whether it split a class of records. */
static bool refine(Partition *partition)
{
    Arena scratch = {0};
    const TypeGraph *graph = partition->graph;
    NumberMap firsts = {0};
    /* Other nodes come after what they refer to, so one sweep settles them. */
    for (TypeId id = 1; id < graph->nodes.count; id++)
        if (!type_is_record(type_at(graph, id)))
            partition->class[id] = first_equal(&scratch, &firsts, partition, id,
                                               hash_edges(partition, id), edges_agree);
    /* Records refer to each other in any order, so all are judged by the classes of before. */
    size_t size = graph->nodes.count * sizeof(TypeId);
    TypeId *next = arena_clone(&scratch, partition->class, size);
    for (TypeId id = 1; id < graph->nodes.count; id++)
        if (type_is_record(type_at(graph, id)))
            next[id] = first_equal(&scratch, &firsts, partition, id, hash_edges(partition, id),
                                   edges_agree);
    bool has_split = memcmp(next, partition->class, size) != 0;
    memcpy(partition->class, next, size);
    arena_release(&scratch);
    return has_split;
}

static void redirect_edges(TypeGraph *graph, const TypeId *targets)
{
    vec_each (node, &graph->nodes)
        for (uint32_t i = 0; i < type_edge_count(*node); i++)
            *type_edge(*node, i) = targets[*type_edge(*node, i)];
}

/* For each struct, union and enum, its tag or else its typedef's name. */
static const char **tagged_names(Arena *arena, const TypeGraph *graph)
{
    const char **names = NEW_ARRAY(arena, const char *, graph->nodes.count);
    for (TypeId id = 0; id < graph->nodes.count; id++) {
        const Type *type = type_at(graph, id);
        const Type *target = type_at(graph, type->target);
        if (type_is_tagged(type) && type->name)
            names[id] = type->name;
        else if (type->kind == TYPE_TYPEDEF && type_is_tagged(target) && !target->name &&
                 !names[type->target])
            names[type->target] = arena_printf(arena, "typedef %s", type->name);
    }
    return names;
}

/* Fills `targets` with each declaration's definition, and for any other node itself. */
static void find_definitions(Arena *scratch, const Partition *partition, TypeId *targets)
{
    const TypeGraph *graph = partition->graph;
    const size_t ambiguous = SIZE_MAX;
    const char **names = tagged_names(scratch, graph);
    Map definitions = {0};
    for (TypeId id = 0; id < graph->nodes.count; id++) {
        if (!names[id] || !type_at(graph, id)->is_complete)
            continue;
        size_t known = map_number(&definitions, names[id]);
        if (!known)
            map_put_number(scratch, &definitions, names[id], id);
        else if (known != ambiguous && partition->look[known] != partition->look[id])
            map_put_number(scratch, &definitions, names[id], ambiguous);
    }
    for (TypeId id = 0; id < graph->nodes.count; id++) {
        const Type *type = type_at(graph, id);
        bool is_declaration = names[id] && !type->is_complete && !type->is_unread;
        size_t definition = is_declaration ? map_number(&definitions, names[id]) : 0;
        bool resolves = definition && definition != ambiguous &&
                        type_at(graph, (TypeId)definition)->kind == type->kind;
        targets[id] = resolves ? (TypeId)definition : id;
    }
}

const TypeId *merge_equal_types(TypeGraph *graph)
{
    Arena scratch = {0};
    size_t count = graph->nodes.count;
    Partition partition = {.graph = graph, .look = NEW_ARRAY(&scratch, TypeId, count)};
    NumberMap firsts = {0};
    for (TypeId id = 1; id < count; id++)
        partition.look[id] = first_equal(&scratch, &firsts, &partition, id,
                                         hash_look(type_at(graph, id)), look_alike);
    TypeId *targets = NEW_ARRAY(graph->arena, TypeId, count);
    find_definitions(&scratch, &partition, targets);
    redirect_edges(graph, targets);

    partition.class = arena_clone(&scratch, partition.look, count * sizeof(TypeId));
    for (bool has_split = true; has_split;)
        has_split = refine(&partition);
    redirect_edges(graph, partition.class);
    for (TypeId id = 0; id < count; id++)
        targets[id] = partition.class[targets[id]];
    graph->derived = (DerivedTypes){0};
    arena_release(&scratch);
    return targets;
}

TypeId append_graph(TypeGraph *graph, TypeGraph *other)
{
    TypeId shift = (TypeId)graph->nodes.count - BUILTIN_TYPE_COUNT;
    for (TypeId id = BUILTIN_TYPE_COUNT; id < other->nodes.count; id++) {
        Type *type = type_at(other, id);
        for (uint32_t i = 0; i < type_edge_count(type); i++)
            *type_edge(type, i) = shifted_id(*type_edge(type, i), shift);
        vec_push(graph->arena, &graph->nodes, type);
    }
    return shift;
}
