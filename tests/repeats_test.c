/* One thing repeated so often that comparing each with each would outlast the time-out. */
#include "support/bounded.h"

#include <criterion/criterion.h>

TestSuite(repeats, .init = scratch_begin, .fini = scratch_end);

enum { MANY = 150000 };

/* `line` once for each number from 1 to MANY, which `&` stands for. */
static void write_many(const char *path, const char *start, const char *line, const char *end)
{
    write_file(path, start);
    shell("seq %d | sed 's|.*|%s|' >> %s", MANY, line, path);
    append_file(path, end);
}

Test(repeats, brackets_and_keywords_that_open_nothing)
{
    write_file("api.hpp", formatted("%s;\nextern \"C\" int f();\n",
                                    repeated("< template ", (size_t)2 * MANY)));
    expect_run(bounded("snapshot --header api.hpp"), 0, "function f: int (void)");
    write_file("api.hpp", repeated("namespace () ", MANY));
    expect_run(bounded("snapshot --header api.hpp"), 2,
               "api.hpp:1: skipping what cannot be parsed");
}

Test(repeats, types_of_one_name_and_place)
{
    write_many("api.h", "struct outer {\n", "struct { int a; };", "};\n");
    expect_run(bounded("snapshot --header api.h -o api.abi"), 0, NULL);
    shell("grep -F 'struct {outer.a}~{outer.a.%d} ' api.abi", MANY - 1);
}

Test(repeats, renamed_members_of_a_union)
{
    write_many("old.h", "union u {\n", "int old&;", "};\n");
    write_many("new.h", "union u {\n", "int new&;", "};\n");
    expect_run(bounded("diff old.h new.h -v | tail"), 0,
               formatted("int old%d at offset 0 -> int new%d at offset 0", MANY, MANY));
}

Test(repeats, members_that_move_into_a_struct)
{
    write_many("old.h", "struct s {\n", "int a&;", "};\n");
    write_many("new.h", "struct s { struct {\n", "int a&;", "} inner; };\n");
    expect_last_line(bounded("diff old.h new.h"), 0, "abi diff: COMPATIBLE");
}

Test(repeats, enumerators_of_one_name)
{
    write_many("api.h", "#include \"absent.h\"\nenum e {\n", "#if X&\\nA = &,\\n#endif", "};\n");
    expect_last_line(bounded("diff api.h api.h"), 0, "abi diff: UNCHANGED");
}

Test(repeats, offsets_past_the_budget_are_undetermined)
{
    write_many("api.h", "struct s {\n", "char a&;", "};\n");
    shell("seq %d | sed 's|.*|#define AT_& __builtin_offsetof(struct s, a&)|' >> api.h", MANY);
    expect_run(bounded("snapshot --header api.h -o api.abi"), 0, NULL);
    shell("grep -x 'constant AT_1000 = 999' api.abi && grep -x 'constant AT_%d = ?' api.abi", MANY);
}

Test(repeats, causes_that_every_function_reaches)
{
    shell("seq 30000 > numbers; for type in int long; do { "
          "sed \"s|.*|struct s& { $type a; };|\" numbers; echo 'struct all {'; "
          "sed 's|.*|struct s& *p&;|' numbers; echo '};'; "
          "sed 's|.*|void f&(struct all *);|' numbers; } > $type.h; done");
    Run run = bounded("diff int.h long.h");
    expect_run(run, 1, "30000 breaking changes");
    expect_run(run, 1, "touches:  30000 functions");
}

Test(repeats, versions_of_one_symbol)
{
    write_many("api.abi", "abicheck-snapshot 1\ntarget x86_64\nevidence library\n",
               "function f@V&: int (void)", "end\n");
    expect_run(bounded("diff api.abi api.abi"), 0, formatted("checked for %d of %d", MANY, MANY));
}

Test(repeats, ids_that_differ_only_in_scope)
{
    write_file("abicheck.yaml",
               "version: 1\nids: [{name: a, path: list.cpp, counter: id, baseline: ids}]\n");
    write_many("list.cpp", "void f() { int id = 0;\n", "Register(++id, n&::A{});", "}\n");
    write_many("ids", "abicheck-ids 1\n", "& solver::n&::A", "end\n");
    expect_run(bounded("check-ids"), 0, formatted("none of the %d known", MANY));
}

Test(repeats, a_long_name_in_sarif)
{
    const char *name = repeated("a", (size_t)20 * MANY);
    write_file("old.h", formatted("int %s(void);", name));
    write_file("new.h", formatted("long %s(void);", name));
    expect_run(bounded("diff old.h new.h --format sarif"), 1, "\"ruleId\": \"abi-type\"");
}

static void write_wrapped_project(void)
{
    write_file("abicheck.yaml", "version: 1\nnames: {public: [lib*], private_suffix: _impl}\n"
                                "artifacts: [{role: public_header, path: api.h},\n"
                                "  {role: forwarding_stubs, path: stubs.c}]\n");
    write_file("api.h", "int lib(int a);\n");
}

Test(repeats, calls_inside_calls_are_refused)
{
    write_wrapped_project();
    write_file("stubs.c", formatted("int lib(int a) { return %s a %s; }",
                                    repeated("lib_impl(", MANY), repeated(")", MANY)));
    expect_run(bounded("check-headers"), 2, "stubs.c:1: calls nest deeper than the limit");
}

Test(repeats, stubs_to_add)
{
    write_wrapped_project();
    write_many("api.h", "int lib(int a);\n", "int lib&(int a);", "");
    write_file("stubs.c", "int lib(int a) { return lib_impl(a); }\n");
    expect_run(bounded("check-headers --fix"), 0, formatted("%d edits", MANY));
}
