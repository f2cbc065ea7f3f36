/* What holds for any library, in C and in C++, whatever of it is not understood. Each is tried on a
 * header, a folder of headers, a library with its header, and a whole release. */
#include "abicheck/base/text.h"
#include "support/random_project.h"
#include "support/scratch.h"

#include <criterion/criterion.h>

enum { SEEDS = 28 };

typedef enum Input { HEADER, FOLDER, LIBRARY, RELEASE, INPUT_COUNT } Input;

static const char *const paths[INPUT_COUNT] = {"/include/kit.h", "/include", "/lib/libkit.so.1",
                                               ""};
/* The first finds the dependency's header, and the second does nothing. */
static const char *const flags[] = {"-Ibase", "-DNOTHING"};

TestSuite(properties, .init = scratch_begin, .fini = scratch_end);

/* `older` is a snapshot, or NULL for the old side itself. */
static Run compare(const char *older, Input input, const char *flag)
{
    bool has_headers = input == LIBRARY;
    return RUN_TOOL("diff", older ? older : formatted("old%s", paths[input]),
                    formatted("new%s", paths[input]), flag,
                    has_headers ? "--new-header=new/include/kit.h" : NULL,
                    older ? NULL : "--old-header=old/include/kit.h");
}

static const char *record(Input input, const char *flag)
{
    const char *header = formatted("--header=old%s", paths[input == FOLDER ? FOLDER : HEADER]);
    require_success(RUN_TOOL("snapshot", header, "--force", "-o", "old.abi", flag,
                             input == LIBRARY ? "old/lib/libkit.so.1" : NULL));
    return "old.abi";
}

static void write_break(unsigned seed, bool has_debug_info)
{
    RandomProject project = random_project(seed);
    write_project("old", &project, has_debug_info);
    project.scalars[0] = "double";
    write_project("new", &project, has_debug_info);
}

Test(properties, anything_equals_itself)
{
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        RandomProject project = random_project(seed);
        write_project("old", &project, seed % 3 != 0);
        require_success(RUN("cp", "-rT", "old", "new"));
        expect_run(RUN_TOOL("diff", "old/lib/libkit.so.1", "new/lib/libkit.so.1"), 0, "UNCHANGED");
        for (unsigned way = 0; way < INPUT_COUNT * COUNT_OF(flags); way++) {
            Input input = (Input)(way / 2);
            expect_run(compare(NULL, input, flags[way % 2]), 0, "abi diff: UNCHANGED");
            if (input != RELEASE)
                expect_run(compare(record(input, flags[way % 2]), input, flags[way % 2]), 0,
                           "abi diff: UNCHANGED");
        }
    }
}

Test(properties, more_evidence_never_hides_a_break)
{
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        write_break(seed, true);
        for (Input input = 0; input < INPUT_COUNT; input++)
            expect_run(compare(NULL, input, flags[0]), 1, "abi diff: BREAKING");
    }
}

Test(properties, less_evidence_never_hides_a_break)
{
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        write_break(seed, seed % 4 > 1);
        for (Input input = 0; input < INPUT_COUNT; input++)
            expect_run(compare(NULL, input, flags[1]), 1, NULL);
    }
}

Test(properties, a_snapshot_stands_for_its_source)
{
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        write_break(seed, seed % 3 != 0);
        for (unsigned way = 0; way < RELEASE * COUNT_OF(flags); way++) {
            Input input = (Input)(way / 2);
            const char *flag = flags[way % 2];
            const char *verdict = strstr(compare(NULL, input, flag).output, "abi diff: ");
            expect_run(compare(record(input, flag), input, flag), 1, verdict);
        }
    }
}
