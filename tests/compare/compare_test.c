#include "abicheck/judge/judge.h"
#include "abicheck/platform/target.h"

#include "support/graphs.h"

#include <criterion/criterion.h>

static Arena arena;
static TypeGraph *older, *newer;
static Comparison comparison;

static void start(void)
{
    older = type_graph_new(&arena, target_named("x86_64"));
    newer = type_graph_new(&arena, target_named("x86_64"));
}

static void release(void)
{
    arena_release(&arena);
}

TestSuite(compare, .init = start, .fini = release);

static TypeId taking(TypeGraph *graph, TypeId parameter)
{
    Type function = {.kind = TYPE_FUNCTION, .target = ID_VOID};
    type_set_members(graph, &function, &(Member){.type = parameter}, 1);
    return type_add(graph, &function);
}

/* Compares `void f(before)` with `void f(after)`. */
static const Pair *compare_parameters(CompareMode mode, TypeId before, TypeId after)
{
    comparison = comparison_of(&arena, mode, older, newer);
    const Pair *root =
        compare_symbol(&comparison, "f", taking(older, before), taking(newer, after));
    comparison_run(&comparison);
    return root;
}

/* A bit for each kind of difference that was found. */
static uint64_t kinds(void)
{
    uint64_t found = 0;
    vec_each (pair, &comparison.pairs)
        vec_each (difference, &(*pair)->differences)
            found |= UINT64_C(1) << difference->kind;
    return found;
}

#define KIND(kind) (UINT64_C(1) << (kind))

Test(compare, scalars_differ_by_width_sign_or_only_spelling)
{
    static const struct {
        TypeId before, after;
        uint64_t kinds;
    } rows[] = {
        {ID_INT, ID_INT, 0},
        {ID_INT, ID_LONG, KIND(DIFFERENT_REPRESENTATION)},
        {ID_INT, ID_FLOAT, KIND(DIFFERENT_REPRESENTATION)},
        {ID_INT, ID_UNSIGNED, KIND(DIFFERENT_SIGN)},
        {ID_SHORT, ID_UNSIGNED_SHORT, KIND(DIFFERENT_EXTENSION)},
        {ID_LONG, ID_LONG_LONG, KIND(DIFFERENT_C_TYPE)},
        {ID_INT, NO_TYPE, KIND(UNDETERMINED)},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        compare_parameters(COMPARE_RELEASES, rows[i].before, rows[i].after);
        cr_expect_eq(kinds(), rows[i].kinds, "row %zu", i);
    }
}

Test(compare, a_record_in_a_cycle_is_compared_once)
{
    TypeId before =
        RECORD(older, TYPE_STRUCT, "list", MEMBER("next", ID_LONG), MEMBER("n", ID_INT));
    TypeId after = RECORD(newer, TYPE_STRUCT, "list", MEMBER("next", ID_LONG),
                          MEMBER("z", ID_SHORT), MEMBER("n", ID_INT));
    type_at(older, before)->members[0].type = type_pointer(older, before);
    type_at(newer, after)->members[0].type = type_pointer(newer, after);
    compare_parameters(COMPARE_RELEASES, type_pointer(older, before), type_pointer(newer, after));
    cr_expect_eq(kinds(), KIND(MEMBER_MOVED) | KIND(MEMBER_ADDED));
    cr_assert_eq(comparison.pairs.count, 2);
    cr_expect_str_eq(pair_path(&comparison, comparison.pairs.items[1]),
                     "f, parameter 1 -> struct list");
}

Test(compare, a_union_changes_registers_only_when_passed_by_value)
{
    TypeId before = RECORD(older, TYPE_UNION, "u", MEMBER("f", ID_FLOAT));
    TypeId after = RECORD(newer, TYPE_UNION, "u", MEMBER("f", ID_FLOAT), MEMBER("i", ID_INT));
    compare_parameters(COMPARE_RELEASES, before, after);
    cr_expect_eq(kinds(), KIND(MEMBER_ADDED) | KIND(DIFFERENT_PASSING));
    compare_parameters(COMPARE_RELEASES, type_pointer(older, before), type_pointer(newer, after));
    cr_expect_eq(kinds(), KIND(MEMBER_ADDED));
}

Test(compare, a_bare_name_equals_itself_only_among_copies)
{
    TypeId unknown = type_unknown(older, "index_t");
    cr_expect(compare_parameters(COMPARE_RELEASES, unknown, type_unknown(newer, "index_t"))
                  ->is_undetermined);
    newer = older;
    cr_expect_not(compare_parameters(COMPARE_COPIES, unknown, unknown)->is_undetermined);
}

Test(compare, a_bare_name_is_enough_for_a_handle)
{
    TypeId handle =
        type_pointer(newer, type_add(newer, &(Type){.kind = TYPE_STRUCT, .name = "queue"}));
    TypeId named =
        type_add(newer, &(Type){.kind = TYPE_TYPEDEF, .name = "queue_t", .target = handle});
    compare_parameters(COMPARE_BUILD, type_unknown(older, "queue_t"), named);
    cr_expect_eq(kinds(), 0);
    type_at(newer, named)->target = ID_INT;
    cr_expect(
        compare_parameters(COMPARE_BUILD, type_unknown(older, "queue_t"), named)->is_undetermined);
}

Test(compare, a_record_that_the_build_only_declares_marks_its_users)
{
    TypeId before = type_pointer(older, RECORD(older, TYPE_STRUCT, "s", MEMBER("a", ID_INT)));
    TypeId after = type_pointer(newer, type_add(newer, &(Type){.kind = TYPE_STRUCT, .name = "s"}));
    cr_expect(compare_parameters(COMPARE_BUILD, before, after)->lacks_definition);
    cr_expect_eq(kinds(), KIND(DEFINITION_ABSENT));
    cr_expect(compare_parameters(COMPARE_RELEASES, before, after)->is_undetermined);
    cr_expect_eq(kinds(), KIND(DEFINITION_HIDDEN) | KIND(KNOWN_ON_ONE_SIDE));
}
