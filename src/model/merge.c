/* Partition refinement by hashing. Nodes start out equal if they look alike by themselves, and
 * each round separates those whose neighbours were separated, until no round separates any. */
#include "abicheck/model/merge.h"

#include <string.h>

static uint64_t mix_name(uint64_t hash, const char *name)
{
    return hash_mix(hash, name ? hash_bytes(name, strlen(name)) : 0);
}

static uint64_t own_hash(const Type *type)
{
    unsigned flags = (unsigned)(type->is_signed | type->is_complete << 1 | type->is_variadic << 2 |
                                type->lacks_prototype << 3 | type->convention_undetermined << 4 |
                                type->is_unread << 5 | type->layout_undetermined << 6);
    uint64_t hash = hash_mix(mix_name(type->kind, type->name), type->size);
    hash = hash_mix(hash, (uint64_t)type->align << 32 | flags << 8 | type->qualifiers);
    for (uint32_t i = 0; type->kind != TYPE_FUNCTION && i < type->member_count; i++) {
        const Member *member = &type->members[i];
        hash =
            hash_mix(hash_mix(mix_name(hash, member->name), member->bit_offset), member->bit_width);
    }
    return hash_mix(hash, type->member_count);
}

static void redirect_edges(TypeGraph *graph, const TypeId *targets)
{
    vec_each (node, &graph->nodes)
        for (uint32_t i = 0; i < type_edge_count(*node); i++)
            *type_edge(*node, i) = targets[*type_edge(*node, i)];
}

static void resolve_declarations(Arena *scratch, TypeGraph *graph, const uint64_t *own,
                                 TypeId *targets)
{
    const size_t ambiguous = SIZE_MAX;
    Map definitions = {0};
    for (TypeId id = 0; id < graph->nodes.count; id++) {
        const Type *type = type_at(graph, id);
        if (!type_is_tagged(type) || !type->is_complete || !type->name)
            continue;
        size_t known = map_number(&definitions, type->name);
        if (!known || (known != ambiguous && own[known] != own[id]))
            map_put_number(scratch, &definitions, type->name, known ? ambiguous : id);
    }
    for (TypeId id = 0; id < graph->nodes.count; id++) {
        const Type *type = type_at(graph, id);
        bool is_declaration =
            type_is_tagged(type) && !type->is_complete && !type->is_unread && type->name;
        size_t definition = is_declaration ? map_number(&definitions, type->name) : 0;
        bool resolves = definition && definition != ambiguous &&
                        type_at(graph, (TypeId)definition)->kind == type->kind;
        targets[id] = resolves ? (TypeId)definition : id;
    }
    redirect_edges(graph, targets);
}

static uint64_t hash_with_edges(Type *type, uint64_t hash, const uint64_t *hashes)
{
    for (uint32_t i = 0; i < type_edge_count(type); i++)
        hash = hash_mix(hash, hashes[*type_edge(type, i)]);
    return hash;
}

/* Returns how many classes of records there are. */
static size_t refine(TypeGraph *graph, const uint64_t *own, uint64_t *hashes)
{
    Arena scratch = {0};
    VEC(uint64_t) records = {0};
    NumberMap classes = {0};
    /* Other nodes follow what they refer to, so one sweep settles them. */
    for (TypeId id = 0; id < graph->nodes.count; id++)
        if (!type_is_record(type_at(graph, id)))
            hashes[id] = id ? hash_with_edges(type_at(graph, id), own[id], hashes) : 0;
    for (TypeId id = 0; id < graph->nodes.count; id++)
        if (type_is_record(type_at(graph, id)))
            vec_push(&scratch, &records, hash_with_edges(type_at(graph, id), hashes[id], hashes));
    for (TypeId id = 0, next = 0; next < records.count; id++)
        if (type_is_record(type_at(graph, id)))
            number_map_put(&scratch, &classes, hashes[id] = records.items[next++], 1);
    arena_release(&scratch);
    return classes.count;
}

const TypeId *merge_equal_types(TypeGraph *graph)
{
    Arena scratch = {0};
    size_t count = graph->nodes.count;
    TypeId *targets = NEW_ARRAY(graph->arena, TypeId, count);
    TypeId *first_equal = NEW_ARRAY(&scratch, TypeId, count);
    uint64_t *own = NEW_ARRAY(&scratch, uint64_t, count);
    for (TypeId id = 0; id < count; id++)
        own[id] = own_hash(type_at(graph, id));
    resolve_declarations(&scratch, graph, own, targets);
    uint64_t *hashes = arena_clone(&scratch, own, count * sizeof *own);
    for (size_t before = SIZE_MAX, classes; (classes = refine(graph, own, hashes)) != before;)
        before = classes;
    NumberMap firsts = {0};
    for (TypeId id = 1; id < count; id++) {
        first_equal[id] = number_map_get(&firsts, hashes[id]);
        if (!first_equal[id])
            number_map_put(&scratch, &firsts, hashes[id], first_equal[id] = id);
    }
    redirect_edges(graph, first_equal);
    for (TypeId id = 0; id < count; id++)
        targets[id] = first_equal[targets[id]];
    graph->derived = (NumberMap){0};
    arena_release(&scratch);
    return targets;
}
