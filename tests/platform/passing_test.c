#include "abicheck/platform/passing.h"
#include "abicheck/platform/target.h"

#include "support/graphs.h"

#include "abicheck/model/spell.h"

#include <criterion/criterion.h>

static Arena arena;

static void release(void)
{
    arena_release(&arena);
}

TestSuite(passing, .fini = release);

static const char *argument_in(const TypeGraph *graph, TypeId id)
{
    Passing passing = passing_of_argument(graph, id);
    return spell_passing(&arena, &passing);
}

Test(passing, two_members_choose_their_registers)
{
    static const struct {
        const char *target;
        TypeKind kind;
        TypeId first, second;
        const char *expected;
    } rows[] = {
        {"x86_64", TYPE_STRUCT, ID_LONG, ID_INT, "2 integer registers"},
        {"x86_64", TYPE_STRUCT, ID_FLOAT, ID_INT, "one integer register"},
        {"x86_64", TYPE_STRUCT, ID_FLOAT, ID_DOUBLE, "2 floating-point registers"},
        {"x86_64", TYPE_STRUCT, ID_INT, ID_DOUBLE, "integer, then floating-point registers"},
        {"x86_64", TYPE_STRUCT, ID_DOUBLE, ID_INT, "floating-point, then integer registers"},
        {"x86_64", TYPE_STRUCT, ID_INT128, ID_CHAR, "memory"},
        {"x86_64", TYPE_UNION, ID_LONG_DOUBLE, ID_DOUBLE, "memory"},
        {"x86_64", TYPE_UNION, ID_LONG_DOUBLE, ID_INT128, "2 integer registers"},
        {"x86_64", TYPE_STRUCT, ID_INT, NO_TYPE, "undetermined"},
        {"aarch64", TYPE_STRUCT, ID_FLOAT16, ID_FLOAT16, "2 floating-point registers"},
        {"aarch64", TYPE_STRUCT, ID_LONG_DOUBLE, ID_FLOAT128, "2 floating-point registers"},
        {"aarch64", TYPE_STRUCT, ID_FLOAT, ID_DOUBLE, "2 integer registers"},
        {"ppc64le", TYPE_STRUCT, ID_FLOAT128, ID_FLOAT128, "2 vector registers"},
        {"ppc64", TYPE_UNION, ID_FLOAT, ID_FLOAT, "one integer register"},
        {"riscv64", TYPE_STRUCT, ID_INT, ID_FLOAT, "integer, then floating-point registers"},
        {"x86_64-windows", TYPE_STRUCT, ID_DOUBLE, ID_DOUBLE, "the address of a copy"},
        {"i386", TYPE_STRUCT, ID_SHORT, ID_SHORT, "memory"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        TypeGraph *graph = type_graph_new(&arena, target_named(rows[i].target));
        const char *actual =
            argument_in(graph, RECORD(graph, rows[i].kind, "s", MEMBER("a", rows[i].first),
                                      MEMBER("b", rows[i].second)));
        cr_expect_str_eq(actual, rows[i].expected, "row %zu: %s", i, actual);
    }
}

Test(passing, a_member_outside_its_record_leaves_it_undetermined)
{
    TypeGraph *graph = type_graph_new(&arena, target_named("x86_64"));
    TypeId record = RECORD(graph, TYPE_STRUCT, "s", MEMBER("a", ID_LONG));
    type_at(graph, record)->members[0].bit_offset = 4096;
    cr_expect_str_eq(argument_in(graph, record), "undetermined");
}

Test(passing, an_array_beside_a_vector_splits_it_over_two_registers)
{
    TypeGraph *graph = type_graph_new(&arena, target_named("x86_64"));
    TypeId vector = type_derived(graph, TYPE_VECTOR, ID_FLOAT, 4);
    TypeId array = type_derived(graph, TYPE_ARRAY, ID_FLOAT, 4);
    TypeId alone = RECORD(graph, TYPE_UNION, "u", MEMBER("v", vector));
    TypeId both = RECORD(graph, TYPE_UNION, "u", MEMBER("v", vector), MEMBER("a", array));
    cr_expect_str_eq(argument_in(graph, alone), "one vector register");
    cr_expect_str_eq(argument_in(graph, both), "2 floating-point registers");
}

Test(passing, a_record_that_cannot_be_copied_travels_by_address)
{
    TypeGraph *graph = type_graph_new(&arena, target_named("x86_64"));
    TypeId record = RECORD(graph, TYPE_STRUCT, "s", MEMBER("a", ID_LONG));
    cr_expect(result_can_be_ignored(graph, record));
    type_at(graph, record)->is_passed_by_address = true;
    cr_expect_eq(passing_of_argument(graph, record).route, ROUTE_ADDRESS);
    cr_expect_eq(passing_of_result(graph, record).route, ROUTE_ADDRESS);
    cr_expect_not(result_can_be_ignored(graph, record));
}

Test(passing, a_result_on_the_x87_stack_cannot_be_ignored)
{
    TypeGraph *wide = type_graph_new(&arena, target_named("x86_64"));
    cr_expect(result_can_be_ignored(wide, ID_DOUBLE));
    cr_expect_not(result_can_be_ignored(wide, ID_LONG_DOUBLE));
    cr_expect_not(result_can_be_ignored(type_graph_new(&arena, target_named("i386")), ID_DOUBLE));
}

Test(passing, an_unknown_processor_tells_floats_from_integers)
{
    const TypeGraph *graph = type_graph_new(&arena, target_named("other64le"));
    cr_expect_str_eq(argument_in(graph, ID_DOUBLE), "one floating-point register");
    cr_expect_str_eq(argument_in(graph, ID_LONG), "one integer register");
}
