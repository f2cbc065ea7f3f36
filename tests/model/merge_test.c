#include "abicheck/model/merge.h"
#include "abicheck/platform/target.h"

#include "abicheck/base/text.h"
#include "support/graphs.h"

#include <criterion/criterion.h>

enum { SEEDS = 300, RECORDS = 12, OTHERS = 14, NODES = BUILTIN_TYPE_COUNT + RECORDS + OTHERS };

static Arena arena;

static void release(void)
{
    arena_release(&arena);
}

TestSuite(merge, .fini = release);

static TypeId random_edge(uint64_t *state, const TypeGraph *graph)
{
    if (random_below(state, 3) == 0)
        return random_below(state, 4) ? ID_INT : ID_LONG;
    return BUILTIN_TYPE_COUNT + random_below(state, graph->nodes.count - BUILTIN_TYPE_COUNT);
}

/* Few names and shapes, so that many nodes look alike and differ only far away, or not at all. */
static TypeGraph *random_graph(uint64_t state)
{
    TypeGraph *graph = type_graph_new(&arena, target_named("x86_64"));
    for (int i = 0; i < RECORDS; i++)
        RECORD(graph, TYPE_STRUCT, random_below(&state, 4) ? "a" : "b", MEMBER("m", ID_INT));
    for (int i = 0; i < OTHERS; i++) {
        Type type = {.kind = TYPE_POINTER, .target = random_edge(&state, graph)};
        if (random_below(&state, 4) == 0) {
            type.kind = TYPE_FUNCTION;
            type.convention = random_below(&state, 2) ? "ms_abi" : NULL;
        }
        type_add(graph, &type);
    }
    for (TypeId id = BUILTIN_TYPE_COUNT; id < BUILTIN_TYPE_COUNT + RECORDS; id++)
        type_at(graph, id)->members[0].type = random_edge(&state, graph);
    return graph;
}

/* Each node here has one edge, so two are equal if walking both never shows a difference. */
static bool are_equal(const TypeGraph *graph, TypeId first, TypeId second)
{
    for (int steps = 0; steps < NODES * NODES && first != second; steps++) {
        const Type *a = type_at(graph, first);
        const Type *b = type_at(graph, second);
        if (a->kind != b->kind || !same_string(a->name, b->name) ||
            !same_string(a->convention, b->convention))
            return false;
        first = a->member_count ? a->members[0].type : a->target;
        second = b->member_count ? b->members[0].type : b->target;
    }
    return true;
}

Test(merge, joins_exactly_the_nodes_that_a_slow_walk_finds_equal)
{
    unsigned joined = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        const TypeGraph *original = random_graph(seed);
        const TypeId *merged = merge_equal_types(random_graph(seed));
        for (TypeId id = BUILTIN_TYPE_COUNT; id < NODES; id++) {
            TypeId first = BUILTIN_TYPE_COUNT;
            while (!are_equal(original, first, id))
                first++;
            if (merged[id] != first)
                cr_assert_fail("seed %u: %u became %u, not %u", (unsigned)seed, id, merged[id],
                               first);
            joined += first != id;
        }
    }
    cr_expect_gt(joined, SEEDS);
}

Test(merge, a_declaration_becomes_its_only_definition)
{
    TypeGraph *graph = type_graph_new(&arena, target_named("x86_64"));
    TypeId declared = type_add(graph, &(Type){.kind = TYPE_STRUCT, .name = "s"});
    TypeId pointer = type_pointer(graph, declared);
    TypeId defined = RECORD(graph, TYPE_STRUCT, "s", MEMBER("a", ID_INT));
    RECORD(graph, TYPE_STRUCT, "s", MEMBER("a", ID_INT));
    cr_expect_eq(merge_equal_types(graph)[declared], defined);
    cr_expect_eq(type_at(graph, pointer)->target, defined);
}

Test(merge, a_declaration_with_two_definitions_stays)
{
    TypeGraph *graph = type_graph_new(&arena, target_named("x86_64"));
    TypeId declared = type_add(graph, &(Type){.kind = TYPE_STRUCT, .name = "s"});
    RECORD(graph, TYPE_STRUCT, "s", MEMBER("a", ID_INT));
    RECORD(graph, TYPE_STRUCT, "s", MEMBER("b", ID_INT));
    cr_expect_eq(merge_equal_types(graph)[declared], declared);
}

Test(merge, records_that_differ_only_in_byte_order_stay_apart)
{
    TypeGraph *graph = type_graph_new(&arena, target_named("x86_64"));
    RECORD(graph, TYPE_STRUCT, "s", MEMBER("a", ID_INT));
    TypeId swapped = RECORD(graph, TYPE_STRUCT, "s", MEMBER("a", ID_INT));
    type_at(graph, swapped)->members[0].is_byte_swapped = true;
    cr_expect_eq(merge_equal_types(graph)[swapped], swapped);
}
