/* Two properties over random small libraries, each with one random change. The environment variable
 * ABICHECK names another binary to hold to them. */
#include "abicheck/base/text.h"
#include "support/graphs.h"
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <sys/stat.h>

/* How a function of the library uses a scalar type, which is what a change replaces. */
typedef enum Shape {
    SHAPE_PARAMETER,
    SHAPE_MEMBER,
    SHAPE_BY_VALUE,
    SHAPE_CALLBACK,
    SHAPE_UNREAD_TYPEDEF,
    SHAPE_NO_PROTOTYPE,
    SHAPE_OTHER_HEADER,
    SHAPE_UNUSED_STRUCT,
    SHAPE_CONSTANT,
    SHAPE_COUNT
} Shape;

enum { SEEDS = 2 * SHAPE_COUNT, ITEMS = 4 };

typedef struct Item {
    Shape shape;
    const char *scalar;
} Item;

typedef enum Evidence { LIBRARY, HEADER, BOTH, EVIDENCE_COUNT } Evidence;

static const char *const scalars[] = {"short", "int", "unsigned", "long", "double"};
static const char *const evidence_names[] = {"library", "header", "both"};

TestSuite(evidence, .init = scratch_begin, .fini = scratch_end);

static void write_item(const char *side, unsigned n, Item item)
{
    const char *header = formatted("%s/include/api.h", side);
    const char *type = item.scalar;
    const char *record = formatted("struct s%u { char tag; %s value; };\n", n, type);
    const char *parameters = "void";
    const char *declared = NULL;
    switch (item.shape) {
    case SHAPE_PARAMETER:
        parameters = formatted("%s a", type);
        break;
    case SHAPE_MEMBER:
    case SHAPE_BY_VALUE:
        append_file(header, record);
        parameters = formatted("struct s%u %sa", n, item.shape == SHAPE_MEMBER ? "*" : "");
        break;
    case SHAPE_CALLBACK:
        parameters = formatted("void (*a)(%s)", type);
        break;
    case SHAPE_UNREAD_TYPEDEF:
        append_file(formatted("%s/build/made.h", side), formatted("typedef %s t%u;\n", type, n));
        parameters = formatted("const t%u *a", n);
        break;
    case SHAPE_NO_PROTOTYPE:
        parameters = formatted("%s *a", type);
        declared = "";
        break;
    case SHAPE_OTHER_HEADER:
        append_file(formatted("%s/include/other.h", side), record);
        parameters = formatted("struct s%u *a", n);
        break;
    case SHAPE_UNUSED_STRUCT:
        append_file(header, record);
        break;
    default:
        append_file(header, formatted("#define WIDTH_%u sizeof(%s)\n", n, type));
        break;
    }
    if (item.shape != SHAPE_OTHER_HEADER)
        append_file(header, formatted("void f%u(%s);\n", n, declared ? declared : parameters));
    append_file(formatted("%s/lib.c", side), formatted("void f%u(%s) {}\n", n, parameters));
}

static void build_side(const char *side, const Item *items)
{
    const char *build = formatted("%s/build", side);
    const char *source = formatted("%s/lib.c", side);
    mkdir(side, S_IRWXU);
    mkdir(build, S_IRWXU);
    mkdir(formatted("%s/include", side), S_IRWXU);
    write_file(formatted("%s/made.h", build), "\n");
    write_file(formatted("%s/include/other.h", side), "\n");
    write_file(formatted("%s/include/api.h", side), "#include <made.h>\nvoid start(void);\n");
    write_file(source,
               "#include \"include/api.h\"\n#include \"include/other.h\"\nvoid start(void) {}\n");
    for (unsigned n = 0; n < ITEMS; n++)
        write_item(side, n, items[n]);
    require_success(RUN("gcc", "-g", "-fPIC", "-shared", "-nostdlib", "-I", build, source, "-o",
                        formatted("%s/lib.so", side)));
}

/* The seeds take turns in which shape they change. */
static void build_pair(unsigned seed)
{
    uint64_t state = seed;
    Item items[ITEMS];
    for (unsigned n = 0; n < ITEMS; n++) {
        items[n].shape = (Shape)random_below(&state, SHAPE_COUNT);
        items[n].scalar = scalars[random_below(&state, COUNT_OF(scalars))];
    }
    Item *changed = &items[random_below(&state, ITEMS)];
    changed->shape = (Shape)(seed % SHAPE_COUNT);
    build_side("old", items);
    changed->scalar = scalars[random_below(&state, COUNT_OF(scalars))];
    build_side("new", items);
}

static const char *tool(void)
{
    const char *chosen = getenv("ABICHECK");
    return chosen ? chosen : ABICHECK_BINARY;
}

typedef struct Side {
    const char *input, *header_flag; /* the flag may be NULL */
} Side;

static Side source_of(const char *side, Evidence evidence)
{
    if (evidence == HEADER)
        return (Side){formatted("%s/include/api.h", side), NULL};
    return (Side){formatted("%s/lib.so", side),
                  evidence == BOTH ? formatted("--%s-header=%s/include/api.h", side, side) : NULL};
}

static Side snapshot_of(const char *side, Evidence evidence)
{
    const char *path = formatted("%s/%s.abi", side, evidence_names[evidence]);
    const char *library = formatted("%s/lib.so", side);
    const char *header = formatted("--header=%s/include/api.h", side);
    require_success(RUN(tool(), "snapshot", "-o", path, evidence == HEADER ? header : library,
                        evidence == BOTH ? header : NULL));
    return (Side){path, NULL};
}

static const char *verdict(Side older, Side newer)
{
    Run run = older.header_flag ? RUN(tool(), "diff", older.input, newer.input, older.header_flag,
                                      newer.header_flag)
                                : RUN(tool(), "diff", older.input, newer.input, newer.header_flag);
    const char *line = strstr(run.output, "abi diff: ");
    cr_assert_not_null(line, "%s: %s", run.command, run.errors);
    return line;
}

static bool breaks(Evidence evidence)
{
    return strstr(verdict(source_of("old", evidence), source_of("new", evidence)), "BREAKING");
}

Test(evidence, more_of_it_never_hides_a_break)
{
    unsigned found = 0;
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        build_pair(seed);
        if (!breaks(LIBRARY) && !breaks(HEADER))
            continue;
        found++;
        cr_expect(breaks(BOTH), "seed %u: both together hide the break in\n%s", seed,
                  read_file("new/lib.c"));
    }
    cr_expect_gt(found, SEEDS / 2);
}

Test(evidence, a_snapshot_stands_for_its_source)
{
    for (unsigned seed = 0; seed < SHAPE_COUNT; seed++) {
        build_pair(seed);
        Side old_snapshots[EVIDENCE_COUNT];
        Side new_snapshots[EVIDENCE_COUNT];
        for (Evidence evidence = 0; evidence < EVIDENCE_COUNT; evidence++) {
            old_snapshots[evidence] = snapshot_of("old", evidence);
            new_snapshots[evidence] = snapshot_of("new", evidence);
        }
        for (unsigned mix = 0; mix < EVIDENCE_COUNT * EVIDENCE_COUNT; mix++) {
            Evidence older = (Evidence)(mix / EVIDENCE_COUNT);
            Evidence newer = (Evidence)(mix % EVIDENCE_COUNT);
            const char *direct = verdict(source_of("old", older), source_of("new", newer));
            const char *stored[] = {verdict(old_snapshots[older], source_of("new", newer)),
                                    verdict(source_of("old", older), new_snapshots[newer]),
                                    verdict(old_snapshots[older], new_snapshots[newer])};
            for (size_t i = 0; i < COUNT_OF(stored); i++)
                cr_expect_str_eq(stored[i], direct,
                                 "seed %u, %s against %s:\nsources: %ssnapshot: %s", seed,
                                 evidence_names[older], evidence_names[newer], direct, stored[i]);
        }
    }
}

Test(evidence, a_header_that_contradicts_its_build_is_not_checked)
{
    for (Shape shape = SHAPE_PARAMETER; shape <= SHAPE_CALLBACK; shape++) {
        Item items[ITEMS] = {{shape, "int"},
                             {SHAPE_MEMBER, "int"},
                             {SHAPE_PARAMETER, "int"},
                             {SHAPE_PARAMETER, "int"}};
        build_side("old", items);
        items[0].scalar = "double";
        build_side("new", items);
        cr_assert(breaks(HEADER));
        Run run = RUN(tool(), "diff", "old/lib.so", "old/lib.so", "--old-header=old/include/api.h",
                      "--new-header=new/include/api.h", "--require-debug-info");
        cr_expect(strstr(run.output, "FAIL: types checked for 4 of 5"), "%s", run.output);
    }
}

/* A snapshot of the new side does not hold what has become private, so it cannot take part. */
Test(evidence, a_struct_that_hides_and_changes_is_a_break_from_any_old_side)
{
    const Item items[ITEMS] = {{SHAPE_MEMBER, "int"},
                               {SHAPE_PARAMETER, "int"},
                               {SHAPE_PARAMETER, "int"},
                               {SHAPE_PARAMETER, "int"}};
    build_side("old", items);
    build_side("new", items);
    write_file("new/include/api.h", "struct s0; void f0(struct s0 *a);\n");
    write_file("new/lib.c", "struct s0 { double value; char tag; }; void f0(struct s0 *a) {}\n"
                            "void f1(int a) {} void f2(int a) {} void f3(int a) {}\n"
                            "void start(void) {}\n");
    require_success(
        RUN("gcc", "-g", "-fPIC", "-shared", "-nostdlib", "new/lib.c", "-o", "new/lib.so"));
    for (Evidence older = 0; older < EVIDENCE_COUNT; older++) {
        const Side olds[] = {source_of("old", older), snapshot_of("old", older)};
        for (size_t i = 0; i < COUNT_OF(olds); i++) {
            cr_expect(strstr(verdict(olds[i], source_of("new", LIBRARY)), "BREAKING"), "%s",
                      olds[i].input);
            cr_expect(strstr(verdict(olds[i], source_of("new", BOTH)), "BREAKING"), "%s",
                      olds[i].input);
        }
    }
}
