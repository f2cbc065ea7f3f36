#include "abicheck/base/text.h"
#include "abicheck/read/c/frontend.h"
#include "abicheck/read/c/one_line.h"
#include "abicheck/read/c/registry.h"

#include <criterion/criterion.h>

static Arena arena;

static void release(void)
{
    arena_release(&arena);
}

TestSuite(front_end_parts, .fini = release);

static SourceFile *file_of(const char *text)
{
    Error error = {0};
    return source_file_from(&arena, "api.hpp", text, strlen(text), &error);
}

/* A line "LINE: TEXT" for each remark. */
static const char *passed_over_in(const char *header)
{
    Error error = {0};
    SourceFile *file = file_of(header);
    Frontend *frontend =
        frontend_new(&arena, &(FrontendOptions){.target = target_host(), .is_cxx = true}, &error);
    const Unit *unit = frontend_read(frontend, &file, 1, &(ReadOptions){.is_public = true}, &error);
    cr_assert_not_null(unit, "%s", header);
    Text text = {.arena = &arena};
    vec_each (remark, &unit->passed_over)
        text_printf(&text, "%u: %s\n", remark->where.line, remark->text);
    return text_string(&text);
}

static const char *failure_in(const char *header)
{
    Error error = {0};
    SourceFile *file = file_of(header);
    Frontend *frontend = frontend_new(&arena, &(FrontendOptions){.target = target_host()}, &error);
    cr_assert_null(frontend_read(frontend, &file, 1, &(ReadOptions){.is_public = true}, &error),
                   "%s", header);
    return arena_string(&arena, error.message);
}

Test(front_end_parts, a_header_that_no_compiler_takes_fails_at_its_line)
{
    static const struct {
        const char *header, *message;
    } rows[] = {
        {"#define LEVEL\n#if LEVEL > 2\n#endif",
         "api.hpp:2: cannot evaluate this #if: its macros expand to `>2`, which is not an integer "
         "expression"},
        {"#ifdef\n#endif", "api.hpp:1: #ifdef needs a macro name"},
        {"#if defined(2)\n#endif", "api.hpp:1: `defined` needs a macro name"},
        {"#define 2", "api.hpp:1: #define needs a macro name"},
        {"#define F(a + b)", "api.hpp:1: cannot parse the parameters of macro F"},
        {"#define F(a)\nF(1, 2)", "api.hpp:2: macro F takes 1 argument, not 2"},
        {"#if 1\n#else\n#elif 1\n#endif", "api.hpp:3: #elif after #else"},
        {"int f(void);\n}", "api.hpp:2: this `}` closes nothing"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        cr_expect_str_eq(failure_in(rows[i].header), rows[i].message, "%s gave %s", rows[i].header,
                         failure_in(rows[i].header));
}

Test(front_end_parts, what_is_passed_over_is_named)
{
    static const struct {
        const char *header, *remarks;
    } rows[] = {
        {"struct box { int n; box() {} int get() { return n; } };\nint f(box);", ""},
        {"API int f();\nAPI int g();", "1: API: an unknown macro\n"},
        {"DECLARE(box)\nint f();", "1: DECLARE: an unknown macro\n"},
        {"int f() NONNULL(1);", "1: NONNULL: an unknown macro\n"},
        {"BEGIN_DECLS extern \"C\" {}", "1: BEGIN_DECLS: an unknown macro\n"},
        {"enum { FIRST OBSOLETE, SECOND };", "1: OBSOLETE: an unknown macro\n"},
        {"template <class T> T twice(T);\nstruct box : shape { ~box(); int get(int box::*); };",
         ""},
        {"\ntemplate <class T> T twice(T) +;",
         "2: `template<class T>T twice(T)+`: a template that cannot be parsed\n"},
        {"int f(int) +;", "1: `int f(int)+`: it cannot be parsed\n"},
        {"struct box {\nint get() +;\n};",
         "2: the layout of struct box: `int get()+` cannot be parsed\n"},
        {"struct box {\nstatic int get() +;\n};", "2: `static int get()+` cannot be parsed\n"},
        {"const char name[] = \"box\";", "1: name: its value is not a plain number\n"},
        {"#import \"more.h\"", "1: #import: an unknown directive\n"},
        {"#if __has_builtin(odd)\n#pragma redefine_extname f g\n#endif",
         "2: #pragma redefine_extname f: under an undecided #if\n"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        cr_expect_str_eq(passed_over_in(rows[i].header), rows[i].remarks, "%s gave %s",
                         rows[i].header, passed_over_in(rows[i].header));
}

Test(front_end_parts, one_line_drops_comments_but_not_their_look_alikes)
{
    cr_expect_str_eq(code_on_one_line(&arena, " int/* , */n // ,\n [2], next", ","), "int n [2]");
    cr_expect_str_eq(code_on_one_line(&arena, "url = \"a://b,  (\", next", ","),
                     "url = \"a://b,  (\"");
    cr_expect_str_eq(code_on_one_line(&arena, "n = f(1'0, 2), c = 'x'", ","), "n = f(1'0, 2)");
}

Test(front_end_parts, branches_after_a_dead_one_are_still_alternatives)
{
    Error error = {0};
    NumberedNames ids = {0};
    const SourceFile *file =
        file_of("{ int id = 0;\n#if 0\nAdd<Dead>(++id);\n#elif "
                "FAST\nAdd<Fast>(++id);\n#else\nAdd<Slow>(++id);\n#endif\nAdd<Last>(++id); }\n");
    cr_assert(read_registrations(&arena, file, "id", &ids, &error));
    cr_assert_eq(ids.count, 3);
    cr_expect_str_eq(ids.items[2].name, "Last");
    cr_expect_eq(ids.items[2].number, 2);
}
