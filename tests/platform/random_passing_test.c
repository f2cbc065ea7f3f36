/* Random small types must travel in the registers that clang chooses, on every target.
 *
 * clang is stopped after instruction selection. Its listing then names, for every processor alike,
 * the registers that are live when a function starts and those that its return uses.
 *
 * Left out is what gcc and clang pass in different ways: unnamed bit-fields, flexible arrays, and
 * the rows of `is_disputed`. ABICHECK_TEST_SEEDS=N tries N seeds in place of one. */
#include "support/graphs.h"
#include "support/headers.h"

#include "abicheck/platform/passing.h"

#include <ctype.h>
#include <elf.h>
#include <stdlib.h>

static Arena arena;

static void finish(void)
{
    arena_release(&arena);
    scratch_end();
}

TestSuite(random_passing, .init = scratch_begin, .fini = finish);

enum { RECORDS = 120 };

static const char *const scalars[] = {
    "float", "double", "long double", "lanes_t",   "float _Complex", "double _Complex",
    "char",  "short",  "int",         "long long", "void *"};
enum { FLOATING_SCALARS = 6 };

#define PICK(state, array) ((array)[random_below(state, COUNT_OF(array))])

/* Most members are of one favourite type, or hardly any record would be homogeneous. */
static const char *record_text(uint64_t *state, const char *favourite, bool may_nest)
{
    const char *text = random_below(state, 5) ? "struct {" : "union {";
    for (unsigned i = 1 + random_below(state, may_nest ? 3 : 2); i; i--) {
        unsigned kind = random_below(state, 12);
        const char *type = random_below(state, 5) < 3 ? favourite : PICK(state, scalars);
        if (kind < 2 && may_nest)
            type = record_text(state, favourite, false);
        if (kind == 2)
            text = formatted("%s int m%u : %u;", text, i, 1 + random_below(state, 31));
        else if (kind < 5)
            text = formatted("%s %s m%u[%u];", text, type, i, 1 + random_below(state, 4));
        else
            text = formatted("%s %s m%u;", text, type, i);
    }
    return formatted("%s }", text);
}

/* Writes the types t0, t1... and functions that take and give each. Returns their texts. */
static Strings generate(uint64_t state)
{
    Strings types = {0};
    for (size_t i = 0; i < COUNT_OF(scalars); i++)
        vec_push(&arena, &types, scalars[i]);
    for (unsigned i = 0; i < RECORDS; i++) {
        size_t choices = i % 2 ? FLOATING_SCALARS : COUNT_OF(scalars);
        const char *favourite = scalars[random_below(&state, choices)];
        vec_push(&arena, &types, record_text(&state, favourite, true));
    }
    write_file("api.h", "typedef float lanes_t __attribute__((vector_size(16)));\n");
    write_file("lib.c", "#include \"api.h\"\nvoid use(void *);\n");
    for (size_t i = 0; i < types.count; i++) {
        append_file("api.h", formatted("typedef %s t%zu;\n", types.items[i], i));
        append_file("lib.c", formatted("void take%zu(t%zu v) { use(&v); }\n"
                                       "t%zu give%zu(void) { t%zu v; use(&v); return v; }\n",
                                       i, i, i, i, i));
    }
    return types;
}

static bool is_disputed(const Target *target, const char *type)
{
    switch (target->calling_rules) {
    case CALLS_I386: /* by whether the build has SSE */
        return strstr(type, "lanes_t") != NULL;
    case CALLS_POWER_V1: /* clang takes a union of one float for that float */
        return strstr(type, "union") != NULL;
    case CALLS_X86_64_WINDOWS: /* no dispute, but the listing shows only an integer register */
        return same_string(type, "lanes_t");
    default:
        return false;
    }
}

/* The first line from `from` on, and before `end`, that has `word`; "" if there is none. */
static const char *line_with(const char *from, const char *end, const char *word)
{
    const char *at = strstr(from, word);
    return at && (!end || at < end) ? arena_substring(&arena, at, strcspn(at, "\n")) : "";
}

/* A letter for each register in a line: i(nteger), f(loating or vector) or x(87). */
static const char *registers_in(const char *line)
{
    Text letters = {.arena = &arena};
    for (const char *at = strpbrk(line, "$%"); at; at = strpbrk(at + 1, "$%")) {
        if (*at == '%')
            text_add_char(&letters, 'x');
        else if (starts_with(at, "$xmm") || (strchr("sdqfv", at[1]) && isdigit(at[2])))
            text_add_char(&letters, 'f');
        else if (!starts_with(at, "$noreg") && !starts_with(at, "$lr") && !starts_with(at, "$rm"))
            text_add_char(&letters, 'i');
    }
    return text_string(&letters);
}

/* POWER's pointer to its table of contents is no argument. */
static const char *without_toc(const char *line)
{
    return ends_with(line, "$x2") ? arena_substring(&arena, line, strlen(line) - 3) : line;
}

static const char *clangs_choice(const char *listing, const Target *target, const char *function,
                                 const char *type)
{
    bool is_result = starts_with(function, "give");
    const char *signature = line_with(listing, NULL, formatted("@%s(", function));
    bool takes_pointer = strchr(signature, '*') || strstr(signature, "(ptr");
    if (strstr(signature, "sret") ||
        (takes_pointer && !strstr(signature, "byval") && !strchr(type, '*')))
        return "address";
    const char *start = strstr(listing, formatted("\nname:            %s\n", function));
    cr_assert_not_null(start, "%s is not in the listing", function);
    const char *end = strstr(start, "\n...");
    if (!is_result) {
        const char *live = line_with(start, end, "    liveins: ");
        return registers_in(target->processor->elf_machine == EM_PPC64 ? without_toc(live) : live);
    }
    static const char *const returns[] = {"RET", "BLR8", " Return"};
    for (size_t i = 0; i < COUNT_OF(returns); i++)
        if (*line_with(start, end, returns[i]))
            return registers_in(line_with(start, end, returns[i]));
    return "no return";
}

static const char *our_choice(Passing passing)
{
    static const char letter_of[] = {[REGISTER_INTEGER] = 'i',
                                     [REGISTER_FLOAT] = 'f',
                                     [REGISTER_VECTOR] = 'f',
                                     [REGISTER_X87] = 'x'};
    cr_assert_neq(passing.route, ROUTE_UNDETERMINED);
    Text letters = {.arena = &arena};
    for (unsigned i = 0; i < passing.piece_count; i++)
        text_add_char(&letters, letter_of[passing.pieces[i].file]);
    return passing.route == ROUTE_ADDRESS ? "address" : text_string(&letters);
}

static void expect_agreement(const Target *target, const Strings *types)
{
    const char *vectors = target->processor->elf_machine == EM_ARM ? "-mfpu=neon" : "-w";
    Run run = RUN("clang", formatted("--target=%s", target->triple), vectors, "-O1", "-S", "-w",
                  "-mllvm", "-stop-after=finalize-isel", "lib.c", "-o", "-");
    require_success(run);
    const TypeGraph *graph = types_of_header(&arena, "api.h", target);
    for (size_t i = 0; i < types->count; i++) {
        const char *type = types->items[i];
        if (is_disputed(target, type))
            continue;
        TypeId id = type_called(graph, formatted("t%zu", i));
        /* MinGW's compilers disagree on a bit-field in a union. */
        if (ends_with(target->name, "-mingw") && strstr(type, "union") && strchr(type, ':'))
            continue;
        const char *ours = our_choice(passing_of_argument(graph, id));
        const char *theirs = clangs_choice(run.output, target, formatted("take%zu", i), type);
        /* The listing does not tell the address of a copy from a pointer in the value. */
        if (strchr(type, '*') && same_string(ours, "address"))
            ours = "i";
        cr_expect_str_eq(ours, theirs, "%s takes `%s` in `%s`, not `%s`", target->name, type,
                         theirs, ours);
        ours = our_choice(passing_of_result(graph, id));
        theirs = clangs_choice(run.output, target, formatted("give%zu", i), type);
        cr_expect_str_eq(ours, theirs, "%s gives `%s` in `%s`, not `%s`", target->name, type,
                         theirs, ours);
    }
}

Test(random_passing, every_target_agrees_with_clang)
{
    const char *asked = getenv("ABICHECK_TEST_SEEDS");
    uint64_t seeds = asked ? strtoul(asked, NULL, 10) : 1;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        Strings types = generate(seed);
        for (size_t i = 0; target_at(i); i++)
            expect_agreement(target_at(i), &types);
    }
}
