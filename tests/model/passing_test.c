#include "abicheck/model/passing.h"

#include "support/graphs.h"

#include <criterion/criterion.h>

static Arena arena;

static void release(void)
{
    arena_release(&arena);
}

TestSuite(passing, .fini = release);

static Passing of_pair(const char *target, TypeKind kind, TypeId first, TypeId second)
{
    TypeGraph *graph = type_graph_new(&arena, target_named(target));
    return passing_of_argument(graph,
                               RECORD(graph, kind, "s", MEMBER("a", first), MEMBER("b", second)));
}

Test(passing, each_eightbyte_chooses_its_register_on_x86_64)
{
    cr_expect_eq(of_pair("x86_64", TYPE_STRUCT, ID_LONG, ID_INT), PASSING_INTEGER);
    cr_expect_eq(of_pair("x86_64", TYPE_STRUCT, ID_FLOAT, ID_INT), PASSING_INTEGER);
    cr_expect_eq(of_pair("x86_64", TYPE_STRUCT, ID_FLOAT, ID_DOUBLE), PASSING_FLOAT);
    cr_expect_eq(of_pair("x86_64", TYPE_STRUCT, ID_INT, ID_DOUBLE), PASSING_INTEGER_THEN_FLOAT);
    cr_expect_eq(of_pair("x86_64", TYPE_STRUCT, ID_DOUBLE, ID_INT), PASSING_FLOAT_THEN_INTEGER);
    cr_expect_eq(of_pair("x86_64", TYPE_STRUCT, ID_INT128, ID_CHAR), PASSING_MEMORY);
    cr_expect_eq(of_pair("x86_64", TYPE_UNION, ID_DOUBLE, ID_LONG), PASSING_INTEGER);
    cr_expect_eq(of_pair("x86_64", TYPE_UNION, ID_LONG_DOUBLE, ID_DOUBLE), PASSING_MEMORY);
}

Test(passing, other_processors_have_other_rules)
{
    cr_expect_eq(of_pair("aarch64", TYPE_STRUCT, ID_FLOAT, ID_FLOAT), PASSING_FLOAT);
    cr_expect_eq(of_pair("aarch64", TYPE_STRUCT, ID_FLOAT, ID_DOUBLE), PASSING_INTEGER);
    cr_expect_eq(of_pair("i386", TYPE_STRUCT, ID_SHORT, ID_SHORT), PASSING_MEMORY);
}

Test(passing, an_unknown_member_leaves_it_undetermined)
{
    cr_expect_eq(of_pair("x86_64", TYPE_STRUCT, ID_INT, NO_TYPE), PASSING_UNDETERMINED);
}

Test(passing, an_array_beside_a_vector_splits_it_over_two_registers)
{
    TypeGraph *graph = type_graph_new(&arena, target_named("x86_64"));
    TypeId vector = type_derived(graph, TYPE_VECTOR, ID_FLOAT, 4);
    TypeId array = type_derived(graph, TYPE_ARRAY, ID_FLOAT, 4);
    TypeId alone = RECORD(graph, TYPE_UNION, "u", MEMBER("v", vector));
    TypeId both = RECORD(graph, TYPE_UNION, "u", MEMBER("v", vector), MEMBER("a", array));
    cr_expect_eq(passing_of_argument(graph, alone), PASSING_VECTOR);
    cr_expect_eq(passing_of_argument(graph, both), PASSING_FLOAT);
}

Test(passing, a_record_that_cannot_be_copied_travels_by_address)
{
    TypeGraph *graph = type_graph_new(&arena, target_named("x86_64"));
    TypeId record = RECORD(graph, TYPE_STRUCT, "s", MEMBER("a", ID_LONG));
    cr_expect(result_can_be_ignored(graph, record));
    type_at(graph, record)->is_passed_by_address = true;
    cr_expect_eq(passing_of_argument(graph, record), PASSING_ADDRESS);
    cr_expect_eq(passing_of_result(graph, record), PASSING_MEMORY);
    cr_expect_not(result_can_be_ignored(graph, record));
}

Test(passing, a_result_on_the_x87_stack_cannot_be_ignored)
{
    TypeGraph *wide = type_graph_new(&arena, target_named("x86_64"));
    cr_expect(result_can_be_ignored(wide, ID_DOUBLE));
    cr_expect_not(result_can_be_ignored(wide, ID_LONG_DOUBLE));
    cr_expect_not(result_can_be_ignored(type_graph_new(&arena, target_named("i386")), ID_DOUBLE));
}
