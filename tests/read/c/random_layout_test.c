/* Random declarations must get the layout from us that the compilers give them.
 *
 * ABICHECK_TEST_SEEDS=N tries N seeds in place of the usual few. */
#include "support/headers.h"

#include "abicheck/platform/layout.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

TestSuite(random_layout, .init = scratch_begin, .fini = scratch_end);

enum { USUAL_SEEDS = 6, TYPES_PER_HEADER = 30, MOST_MEMBERS = 6 };

typedef struct Generator {
    uint64_t state;
    const char *types[TYPES_PER_HEADER]; /* those that can be members */
    unsigned type_count, name_count;
    /* clang records no alignment for a bit-field, and places a packed one unlike gcc. */
    bool aligns_bit_fields;
} Generator;

static const struct {
    const char *name;
    unsigned bits; /* on every target */
} integers[] = {
    {"_Bool", 1},  {"char", 8},      {"signed char", 8}, {"unsigned char", 8},
    {"short", 16}, {"uint16_t", 16}, {"int", 32},        {"unsigned", 32},
    {"long", 32},  {"size_t", 32},   {"long long", 64},  {"uint64_t", 64},
};

static unsigned below(Generator *generator, size_t bound)
{
    generator->state = generator->state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((generator->state >> 33) % bound);
}

#define PICK(generator, array) ((array)[below(generator, COUNT_OF(array))])

/* C leaves the order of arguments open, so no call here has two that draw a number. */

static const char *any_type(Generator *generator)
{
    static const char *const others[] = {
        "float",           "double",         "long double", "void *",  "callback_t",
        "double _Complex", "float _Complex", "wchar_t",     "lanes_t", "loose_t"};
    unsigned kind = below(generator, 3);
    if (kind == 0 && generator->type_count)
        return generator->types[below(generator, generator->type_count)];
    return kind == 1 ? PICK(generator, others) : PICK(generator, integers).name;
}

/* Unsigned at heart, so that nothing overflows. */
static const char *expression(Generator *generator, unsigned depth)
{
    static const char *const operators[] = {"+", "-",  "*",  "&",  "|", "^",
                                            "<", ">=", "==", "&&", "||"};
    static const char *const leaves[] = {"7",       "0x1fUL", "017",        "'a'",
                                         "'\\377'", "-3",     "4000000000", "sizeof \"abc\""};
    unsigned kind = below(generator, depth ? 9 : 3);
    if (kind == 0)
        return PICK(generator, leaves);
    if (kind < 3)
        return formatted("%s(%s)", kind == 1 ? "sizeof" : "_Alignof", any_type(generator));
    const char *left = expression(generator, depth - 1);
    const char *right = expression(generator, depth - 1);
    switch (kind) {
    case 3:
        return formatted("(%s)%s", PICK(generator, integers).name, left);
    case 4:
        return formatted("(%s < %s ? ~%s : !%s)", left, right, left, right);
    case 5:
        return formatted("(%s / (%s & 7 | 2) >> 1)", left, right);
    default:
        return formatted("(1u * (unsigned short)%s %s %s %% 999)", left, PICK(generator, operators),
                         right);
    }
}

static const char *attribute(Generator *generator)
{
    unsigned kind = below(generator, 12);
    if (kind == 0)
        return formatted(" __attribute__((aligned(%u)))", 1U << below(generator, 6));
    return kind == 1 ? " __attribute__((packed))" : "";
}

static const char *members(Generator *generator, bool may_nest);

static const char *member(Generator *generator, bool may_nest, bool needs_name)
{
    unsigned name = generator->name_count++;
    unsigned kind = below(generator, 10);
    if (kind < 4) {
        unsigned integer = below(generator, COUNT_OF(integers));
        unsigned width = 1 + below(generator, integers[integer].bits);
        if (kind == 0 && !needs_name)
            return formatted("%s : %u;", integers[integer].name, below(generator, 2) ? width : 0);
        const char *extra = attribute(generator);
        if (strstr(extra, "aligned") && !generator->aligns_bit_fields)
            extra = "";
        return formatted("%s m%u : %u%s;", integers[integer].name, name, width, extra);
    }
    if (kind == 4 && may_nest) {
        const char *keyword = below(generator, 2) ? "struct" : "union";
        return formatted("%s {\n%s    };", keyword, members(generator, false));
    }
    const char *type = any_type(generator);
    const char *bound = kind == 5 ? formatted("[(%s & 3) + 1]", expression(generator, 2)) : "";
    return formatted("%s m%u%s%s;", type, name, bound, attribute(generator));
}

static const char *members(Generator *generator, bool may_nest)
{
    const char *text = "";
    for (unsigned left = 1 + below(generator, MOST_MEMBERS); left; left--)
        text = formatted("%s    %s\n", text, member(generator, may_nest, left == 1));
    return text;
}

static const char *enum_body(Generator *generator)
{
    unsigned name = generator->name_count++;
    const char *value = expression(generator, 3);
    unsigned shift = below(generator, 4) ? below(generator, 8) : 33;
    return formatted("    E%u_A = (long long)(%s %% 1000) * (1LL << %u), E%u_B, E%u_C = %u\n", name,
                     value, shift, name, name, below(generator, 300));
}

/* Writes api.h, and a source with a function that reaches each type. */
static void generate(unsigned seed, bool aligns_bit_fields)
{
    Generator generator = {.state = seed, .aligns_bit_fields = aligns_bit_fields};
    write_file("api.h", "#include <stddef.h>\n#include <stdint.h>\n"
                        "typedef int (*callback_t)(void);\n"
                        "typedef float lanes_t __attribute__((vector_size(16)));\n"
                        "typedef long long loose_t __attribute__((aligned(2)));\n");
    write_file("lib.c", "#include \"api.h\"\n");
    for (unsigned i = 0; i < TYPES_PER_HEADER; i++) {
        static const char *const keywords[] = {"enum", "union", "struct", "struct", "struct"};
        const char *keyword = PICK(&generator, keywords);
        bool is_enum = keyword[0] == 'e';
        const char *body = is_enum ? enum_body(&generator) : members(&generator, true);
        bool is_flexible = keyword[0] == 's' && !below(&generator, 6);
        const char *tail = is_flexible ? formatted("    %s tail[];\n", any_type(&generator)) : "";
        const char *packed = below(&generator, 3) ? "" : " __attribute__((packed))";
        const char *text = formatted("%s t%u {\n%s%s}%s;\n", keyword, i, body, tail,
                                     is_enum ? packed : attribute(&generator));
        if (!below(&generator, 4))
            text = formatted("#pragma pack(push, %u)\n%s#pragma pack(pop)\n",
                             1U << below(&generator, 5), text);
        append_file("api.h", formatted("%svoid use%u(%s t%u *);\n", text, i, keyword, i));
        append_file("lib.c", formatted("void use%u(%s t%u *p) {}\n", i, keyword, i));
        if (!is_flexible)
            generator.types[generator.type_count++] = formatted("%s t%u", keyword, i);
    }
}

/* Puts 64 bytes, which no padding here can absorb, in front of a struct's members. */
static void mutate(void)
{
    char *header = read_file("api.h");
    char *start = strstr(header, "\nstruct t");
    cr_assert(start);
    start = strchr(start, '{') + 1;
    write_file("api.h", formatted("%.*s char extra[64];%s", (int)(start - header), header, start));
}

static unsigned seed_count(unsigned usual)
{
    const char *asked = getenv("ABICHECK_TEST_SEEDS");
    return asked ? (unsigned)strtoul(asked, NULL, 10) : usual;
}

static void expect_agreement(const char *compiler, const char *flag, unsigned first_seed)
{
    unsigned count = seed_count(USUAL_SEEDS);
    const char *linker = strstr(flag, "--target") ? "-fuse-ld=lld" : "-fuse-ld=bfd";
    for (unsigned seed = first_seed; seed < first_seed + count; seed++) {
        /* The name puts the seed into every failure's message. */
        const char *library = formatted("seed-%u.so", seed);
        generate(seed, strcmp(compiler, "gcc") == 0);
        require_success(RUN(compiler, flag, linker, "-w", "-ffreestanding", "-fPIC", "-shared",
                            "-nostdlib", "-g", "lib.c", "-o", library));
        Run run = RUN_TOOL("check", library, "--header", "api.h", "--require-debug-info");
        expect_run(
            run, 0,
            formatted("types checked for %d of %d functions", TYPES_PER_HEADER, TYPES_PER_HEADER));
        expect_absent(run, "warning:");
        if (run.status != 0) {
            cr_log_error("the header of seed %u:\n%s", seed, read_file("api.h"));
            return;
        }
        mutate();
        expect_run(RUN_TOOL("check", library, "--header", "api.h"), 1, "extra");
    }
}

Test(random_layout, gcc)
{
    expect_agreement("gcc", "-g", 1000);
}

Test(random_layout, gcc_with_old_bit_offsets)
{
    expect_agreement("gcc", "-gdwarf-3", 2000);
}

Test(random_layout, clang)
{
    expect_agreement("clang", "-g", 3000);
}

Test(random_layout, aarch64)
{
    expect_agreement("clang", "--target=aarch64-linux-gnu", 4000);
}

Test(random_layout, i686)
{
    expect_agreement("clang", "--target=i686-linux-gnu", 5000);
}

Test(random_layout, ppc64le)
{
    expect_agreement("clang", "--target=powerpc64le-linux-gnu", 6000);
}

Test(random_layout, big_endian)
{
    expect_agreement("clang", "--target=powerpc64-linux-gnu", 7000);
}

/* `dump` has lines such as "  12:3-5 |   int m7": the byte, and a bit-field's bits from there. */
static void expect_offsets(const TypeGraph *graph, const Type *record, uint64_t base,
                           const char *dump)
{
    for (uint32_t i = 0; i < record->member_count; i++) {
        const Member *member = &record->members[i];
        uint64_t ours = base + member->bit_offset;
        if (!member->name) {
            expect_offsets(graph, type_resolved(graph, member->type), ours, dump);
            continue;
        }
        const char *line = strstr(dump, formatted(" %s\n", member->name));
        cr_assert_not_null(line);
        while (line[-1] != '\n')
            line--;
        char *rest = NULL;
        uint64_t theirs = strtoull(line, &rest, 10) * 8;
        theirs += *rest == ':' ? strtoull(rest + 1, NULL, 10) : 0;
        cr_expect_eq(ours, theirs, "%s: %s of %s is at bit %" PRIu64 ", not %" PRIu64,
                     graph->target->name, member->name, record->name, theirs, ours);
    }
}

/* MinGW's compilers disagree on some bit-fields. */
static bool is_left_open(const TypeGraph *graph, const Type *type)
{
    bool is_open = type->layout_undetermined;
    for (uint32_t i = 0; type->kind == TYPE_ENUM && i < type->member_count; i++)
        is_open |= type->members[i].value_undetermined;
    return is_open && ends_with(graph->target->name, "-mingw");
}

/* Our sizes, alignments and enumerators, for the compiler to confirm. */
static void write_claims(const TypeGraph *graph)
{
    write_file("claims.c", "#include \"api.h\"\n#define CLAIM(x) _Static_assert(x, #x);\n");
    for (unsigned i = 0; i < TYPES_PER_HEADER; i++) {
        const Type *type = type_at(graph, type_called(graph, formatted("t%u", i)));
        const char *name = formatted("%s t%u", type_keyword(type), i);
        if (is_left_open(graph, type))
            continue;
        append_file("claims.c",
                    formatted("CLAIM(sizeof(%s) == %" PRIu64 " && _Alignof(%s) == %u)\n", name,
                              type->size, name, type->align));
        for (uint32_t j = 0; type->kind == TYPE_ENUM && j < type->member_count; j++)
            append_file("claims.c", formatted("CLAIM(%s == %" PRId64 ")\n", type->members[j].name,
                                              type->members[j].value));
    }
}

/* Needs no linker and no debug info, so it serves for Windows too. */
static void expect_clangs_layouts(const Target *target, unsigned seed)
{
    Arena arena = {0};
    generate(seed, is_microsoft_dialect(target));
    const TypeGraph *graph = types_of_header(&arena, "api.h", target);
    write_claims(graph);
    Run run = RUN("clang", formatted("--target=%s", target->triple), "-w", "-ffreestanding",
                  "-fsyntax-only", "-Xclang", "-fdump-record-layouts", "claims.c");
    cr_assert_eq(run.status, 0, "%s, seed %u:\n%s\n%s", target->name, seed, run.errors,
                 read_file("api.h"));
    for (unsigned i = 0; i < TYPES_PER_HEADER; i++) {
        const Type *type = type_at(graph, type_called(graph, formatted("t%u", i)));
        if (type_is_record(type) && !is_left_open(graph, type))
            expect_offsets(graph, type, 0,
                           strstr(run.output, formatted("| %s t%u\n", type_keyword(type), i)));
    }
    arena_release(&arena);
}

Test(random_layout, every_target)
{
    for (unsigned i = 0; target_at(i); i++)
        for (unsigned seed = 0; seed < seed_count(2); seed++)
            expect_clangs_layouts(target_at(i), 8000 + 1000 * i + seed);
}
