#include "merged_types.h"

bool contradicts(const Pair *pair)
{
    vec_each (difference, &pair->differences) {
        /* By themselves these leave every byte that a client uses in its place. */
        bool is_harmless = difference->kind == MEMBER_ADDED || difference->kind == DIFFERENT_SIGN;
        if (change_alters_bits(difference->kind) && !is_harmless)
            return true;
    }
    return false;
}

/* For each node, those with an edge to it. */
static const TypeIds *find_users(Arena *arena, const TypeGraph *graph)
{
    TypeIds *users = NEW_ARRAY(arena, TypeIds, graph->nodes.count);
    for (TypeId id = BUILTIN_TYPE_COUNT; id < graph->nodes.count; id++) {
        Type *type = type_at(graph, id);
        for (uint32_t i = 0; i < type_edge_count(type); i++)
            vec_push(arena, &users[*type_edge(type, i)], id);
    }
    return users;
}

const bool *find_contradicted(Arena *arena, const Comparison *comparison)
{
    bool *reaches = NEW_ARRAY(arena, bool, comparison->before->nodes.count);
    TypeIds pending = {0};
    vec_each (pair, &comparison->pairs)
        if (!(*pair)->is_symbol && (*pair)->before >= BUILTIN_TYPE_COUNT && contradicts(*pair))
            vec_push(arena, &pending, (*pair)->before);
    if (!pending.count)
        return reaches;
    const TypeIds *users = find_users(arena, comparison->before);
    while (pending.count) {
        TypeId id = pending.items[--pending.count];
        if (reaches[id])
            continue;
        reaches[id] = true;
        vec_append(arena, &pending, &users[id]);
    }
    return reaches;
}
