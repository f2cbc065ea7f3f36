/* The preprocessor and the parser, with gcc as the oracle. */
#include "support/scratch.h"

#include <criterion/criterion.h>

TestSuite(front_end, .init = scratch_begin, .fini = scratch_end);

static Run snapshot_of(const char *header)
{
    write_file("api.h", header);
    return abicheck("snapshot --header api.h -o /dev/stdout");
}

/* A header must mean to us what it means once gcc has preprocessed it. */
static void expect_as_gcc_expands(const char *header, const char *options)
{
    write_file("api.h", header);
    shell("mkdir -p flat && gcc -w -E -P %s api.h -o flat/api.h", options);
    Run ours = run_shell("\"$ABICHECK\" snapshot --header api.h %s -o out.abi >&2 && grep -v -e "
                         "^constant -e '^$' out.abi",
                         options);
    Run theirs = run_shell("\"$ABICHECK\" snapshot --header flat/api.h -o out.abi >&2 && grep -v "
                           "-e ^constant -e '^$' out.abi");
    expect_run(theirs, 0, "\nfunction ");
    cr_expect_str_eq(ours.output, theirs.output, "%s\nours:\n%s%s\ngcc's:\n%s", header, ours.output,
                     ours.errors, theirs.output);
}

#define SIZE_OF_TEXT "#define S(...) #__VA_ARGS__\n#define SIZE(...) sizeof(S(__VA_ARGS__))\n"

Test(front_end, macros_expand_as_in_gcc)
{
    static const char *const headers[] = {
        "#define T long\n#define D(name, args) T name args;\nD(f, (int, char))\n#undef T\n#define "
        "T int\nD(g, (void))",
        "#define CAT(a, b) a##b\n#define X(a, b) CAT(a, b)\n#define N 2\nint CAT(f, N)(void), X(f, "
        "N)(void), CAT(, g)(void), CAT(h, )(void);",
        "#define CAT(a, b, c) a ## b ## c\nvoid f(char (*)[CAT(1, , 2)], char (*)[1 CAT(<, <, ) "
        "3], char (*)[CAT(0, x, f)]);",
        "#define F(name, ...) int name(__VA_ARGS__);\nF(f, int, long) F(g, void)",
        "#define F(name, rest...) int name(int, ##rest);\nF(f) F(g, char, long)",
        "#define F(name, ...) int name(int __VA_OPT__(,) __VA_ARGS__);\n#define NONE\nF(f) F(g, "
        "char) F(h, NONE)",
        "#define NTH(a, b, c, n, ...) n\n#define N(...) NTH(__VA_ARGS__, 3, 2, 1)\nvoid f(char "
        "(*)[N(a)], char (*)[N((a, b), c)]);",
        "#define f f\n#define a b\n#define b a\nint f(void), a(int), b(long);",
        "#define f(x) x\nint (f)(int), f\n(g)(long);",
        "#define ID(x) x\n#define LATER ID\n#define EMPTY()\nint LATER(f)(void), ID(ID)(int), ID(g "
        "EMPTY())(void);",
        "enum { g = 5 };\n#define f(a) a*g\n#define g(a) f(a)\nvoid h(char (*)[f(2)(9)]);",
        "#define LIST(X) X(A, 1) X(B, 4)\n#define E(n, v) E_##n = v,\nenum e { LIST(E) };\nvoid "
        "f(enum e);",
        SIZE_OF_TEXT "void f(char (*)[SIZE(  a  +   b  )], char (*)[SIZE(\"q\\n\" '\\'')], char "
                     "(*)[SIZE()], char (*)[SIZE(a/**/b,c)]);",
        SIZE_OF_TEXT "#define E\n#define P(x) [x]\nvoid f(char (*)[SIZE(a E b P() P( c ))], char "
                     "(*)[sizeof S(E)]);",
        "in\\\nt f(lo\\\r\nng); // hidden \\\nint g(void);\n/* #define f x\n*/ # /**/ define h "
        "i\nint h(void);",
        "void f(char (*)[__LINE__],\nchar (*)[__LINE__], char (*)[__COUNTER__ + 1], char "
        "(*)[__COUNTER__ + 1]);",
        "#define PACK(n) _Pragma(#n)\nPACK(pack(push, 1)) struct a { char c; int i; }; "
        "PACK(pack(pop))\nstruct b { char c; int i; }; void f(void);",
        "#define T int\n#pragma push_macro(\"T\")\n#undef T\n#define T long\nT f(void);\n#pragma "
        "pop_macro(\"T\")\nT g(void);",
        "#define F(a, b) a b(void);\nF(\n#ifdef NO\nint\n#else\nlong\n#endif\n, f)",
        "#if 0\nit's not C\n#if 1\n#error no\n#else\n#endif\n#elif 1\nint f(void);\n#elif 1 / "
        "0\n#else\nint g(void);\n#endif",
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        expect_as_gcc_expands(headers[i], "");
}

Test(front_end, conditions_are_decided_as_in_gcc)
{
    static const char *const conditions[] = {
        "-1 < 0u",
        "-1 < 0",
        "(1 ? -1 : 0u) > 0",
        "0x7fffffff + 1 > 0",
        "~0u == 0xffffffff",
        "18446744073709551615u == -1",
        "-7 / 2 == -3 && -7 % 2 == -1",
        "-8 >> 1 == -4",
        "1 << 40",
        "0 && 1 / 0",
        "1 || 1 / 0",
        "1 ? 0 : 1 / 0",
        "1 + 2 * 3 == 7",
        "1 | 2 ^ 3 & 4",
        "3 > 2 > 1",
        "010 == 8 && 0b11 == 3",
        "'a' == 97 && '\\n' == 10",
        "'\\377' < 0",
        "UNSET",
        "UNSET + 1",
        "defined TWO && !defined(UNSET)",
        "HAS_TWO",
        "TWICE(TWO) == 4",
        "GIVEN == 3",
        "FLAG",
        "defined __cplusplus",
        "__STDC__ && __STDC_VERSION__ >= 201112L",
        "__GNUC__ >= 4",
        "defined __linux__ && !defined _WIN32",
        "__SIZEOF_POINTER__ == 8",
        "__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__",
        "__has_include(<stddef.h>)",
        "__has_include(\"api.h\")",
        "__has_attribute(packed)",
    };
    const char *header =
        "#define TWO 2\n#define TWICE(x) ((x) * 2)\n#define HAS_TWO defined(TWO)\n";
    for (size_t i = 0; i < COUNT_OF(conditions); i++)
        header = formatted("%s#if %s\nint yes%zu(void);\n#else\nint no%zu(void);\n#endif\n", header,
                           conditions[i], i, i);
    expect_as_gcc_expands(header, "-DGIVEN=3 -D FLAG");
}

Test(front_end, includes_are_found_as_in_gcc)
{
    write_file("once.h", "#pragma once\nstruct once { int a; };\n");
    write_file("again.h", "int NAME(void);\n#undef NAME\n");
    write_file("sub/outer.h", "#include \"inner.h\"\n#include \"../once.h\"\n");
    write_file("sub/inner.h", "int beside_the_includer(void);\n");
    write_file("inner.h", "int wrong(void);\n");
    write_file("first/layer.h", "int first(void);\n#include_next <layer.h>\n");
    write_file("second/layer.h", "int second(void);\n");
    expect_as_gcc_expands(
        "#include \"once.h\"\n#define PATH \"sub/outer.h\"\n#include PATH\n"
        "#define NAME one\n#include \"again.h\"\n#define NAME two\n#include \"again.h\"\n"
        "#include <layer.h>\n",
        "-I first -Isecond");
}

/* The compiled types are gcc's reading of the same declarations. */
Test(front_end, declarators_are_read_as_in_gcc)
{
    static const char *const functions[] = {
        "void (*on_signal(int number, void (*handler)(int)))(int)",
        "int (*(*table(void))[3])(char *const *)",
        "long unsigned const volatile int long *words(short signed a, char unsigned b)",
        "void arrays(int a[static 3], int b[const], int c[][4], int d(void))",
        "void variable(int n, double rows[n])",
        "void ((bracketed))(int (a), int (*(b)))",
        "__attribute__((deprecated(\")\"))) char *__restrict marked(int a __attribute__((unused)))",
        "__typeof__(sizeof 0) sized(__typeof__(int *) a, _Atomic int *b, _Atomic(long) *c)",
        "void shadows(int number_t, function_t *call)",
        "void from_libc(FILE *a, va_list b, struct timespec c, off_t d, uint_fast16_t e, byte_t f)",
    };
    write_file("api.h",
               "#include <stdarg.h>\n#include <stdint.h>\n#include <stdio.h>\n#include <time.h>\n"
               "typedef long number_t, function_t(number_t);\n"
               "typedef int byte_t __attribute__((mode(QI)));\n"
               "_Static_assert(sizeof(byte_t) == 1, \"\");\n"
               "static inline int helper(void) { return '}'; }\n");
    write_file("lib.c", "#include \"api.h\"\n");
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        append_file("api.h", formatted("%s;\n", functions[i]));
        append_file("lib.c", formatted("%s {}\n", functions[i]));
    }
    shell("gcc -g -w -fPIC -shared -nostdlib lib.c -o lib.so");
    Run run = abicheck("check lib.so --header api.h --require-debug-info");
    expect_run(run, 0,
               formatted("types checked for %zu of %zu functions", COUNT_OF(functions),
                         COUNT_OF(functions)));
    expect_absent(run, "WARN");
}

Test(front_end, constants_have_the_values_that_gcc_gives)
{
    static const char *const values[] = {
        "(1u << 31)",
        "(-1 >> 1)",
        "(0u - 1)",
        "((unsigned char)300)",
        "('a' + LAST)",
        "sizeof(struct s)",
        "__builtin_offsetof(struct s, b[2])",
        "(-2147483647 - 1)",
        "0x80000000",
        "((int)2.9)",
        "(-1 < 0u)",
        "UINT32_MAX",
        "INT64_C(5)",
        "(LAST ? 3 : 4)",
        "((short)0xffff)",
    };
    write_file(
        "api.h",
        "#include <stdint.h>\nenum { FIRST = 4, LAST };\nstruct s { char a; long b[3]; };\n");
    write_file("main.c", "#include \"api.h\"\n#include <stdio.h>\nint main(void) {\n");
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        append_file("api.h", formatted("#define C%02zu %s\n", i, values[i]));
        append_file(
            "main.c",
            formatted("printf(\"constant C%02zu = %%lld\\n\", (long long)C%02zu);\n", i, i));
    }
    append_file("main.c", "}\n");
    Run oracle = run_shell("gcc -w main.c -o main && ./main");
    expect_run(oracle, 0, "C00");
    expect_run(abicheck("snapshot --header api.h -o /dev/stdout"), 0, oracle.output);
}

Test(front_end, only_the_librarys_own_headers_are_public)
{
    write_file(
        "include/lib/api.h",
        "#include <stdio.h>\n#include <lib/more.h>\n#include \"near.h\"\n#include <other.h>\n");
    write_file("include/lib/more.h", "int lib_more(void);\n");
    write_file("include/lib/near.h", "int lib_near(FILE *);\n");
    write_file("vendor/other.h", "#define OTHER_LIMIT 3\nint other_open(void);\n");
    Run run = abicheck("snapshot --header include/lib/api.h -I vendor -o /dev/stdout");
    expect_run(run, 0, "function lib_more");
    expect_run(run, 0, "function lib_near");
    static const char *const foreign[] = {"printf", "EOF", "other_open", "OTHER_LIMIT"};
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        expect_absent(run, foreign[i]);
}

Test(front_end, a_missing_include_leaves_its_types_known_by_name)
{
    Run run = snapshot_of("#include <absent/types.h>\nstruct s { absent_t a; int b; };\nint "
                          "f(absent_t a, struct s *b);\n");
    expect_run(run, 0, "missing-include absent/types.h");
    expect_run(run, 0, "absent_t");
    expect_run(run, 0, "struct s undetermined");
}

Test(front_end, a_branch_that_a_missing_include_could_decide_counts_as_present)
{
    static const char branches[] =
        "#if FEATURE\nint with(void);\n#else\nint without(void);\n#endif\n"
        "#if 0 && FEATURE\nint dead(void);\n#endif\n";
    Run run = snapshot_of(formatted("#include \"config.h\"\n%s", branches));
    expect_run(run, 0, "function with conditional");
    expect_run(run, 0, "function without conditional");
    expect_absent(run, "dead");

    run = snapshot_of(branches);
    expect_run(run, 0, "function without: ");
    expect_absent(run, "conditional");
}

Test(front_end, what_cannot_be_read_is_an_error_with_its_line)
{
    static const char *const third_lines[] = {
        "int f(int a,, int b);",
        "int f(int;",
        "struct s { int a b c; };",
        "enum e { A = };",
        "int f(void) int g(void);",
        "/* never closed",
        "#if 1",
        "#endif",
        "#else",
        "#if 1 +\n#endif",
        "#define F(a, a",
        "int TWO(1);",
        "int TWO(1, 2",
    };
    for (size_t i = 0; i < COUNT_OF(third_lines); i++) {
        Run run =
            snapshot_of(formatted("#define TWO(a, b) a\nint fine(void);\n%s\n", third_lines[i]));
        cr_expect_neq(run_shell("gcc -fsyntax-only api.h").status, 0, "gcc accepts %s",
                      third_lines[i]);
        run.command = third_lines[i];
        expect_run(run, 2, "api.h:3");
    }
}

Test(front_end, the_way_a_header_is_saved_changes_nothing)
{
    const char *plain = snapshot_of("#define N 2\nint f(int (*)[N]);\n").output;
    Run run =
        snapshot_of("\xef\xbb\xbf#define\tN \\\r\n 2 \r\n/* caf\xe9 */\r\nint\tf(int (*)[N]);");
    expect_run(run, 0, "function f");
    cr_expect_str_eq(run.output, plain);
}

Test(front_end, math_prototypes_are_there_when_needed)
{
    expect_run(snapshot_of("#include <math.h>\n__typeof__(sin) fast_sine;\n"), 0,
               "function fast_sine: double (double)");
    expect_run(snapshot_of("#include <math.h>\nfloat_t f(void);\n"), 0,
               "typedef float_t foreign: float");
    write_file("bits/mathcalls.h", "double own_sine(double);\n");
    expect_run(snapshot_of("#include \"bits/mathcalls.h\"\n"), 0,
               "function own_sine: double (double)");
}
