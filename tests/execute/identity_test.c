/* Anything equals itself, whatever the evidence, and whatever of it is not understood. */
#include "abicheck/base/text.h"
#include "support/random_project.h"
#include "support/scratch.h"

#include <criterion/criterion.h>

enum { SEEDS = 28 };

TestSuite(identity, .init = scratch_begin, .fini = scratch_end);

static void expect_unchanged(Run run)
{
    expect_run(run, 0, "abi diff: UNCHANGED");
}

/* `flag` finds the dependency's header, or does nothing. */
static void compare_with_copy(const char *flag)
{
    expect_unchanged(RUN_TOOL("diff", "old/include/kit.h", "new/include/kit.h", flag));
    expect_unchanged(RUN_TOOL("diff", "old/include", "new/include", flag));
    expect_unchanged(RUN_TOOL("diff", "old/lib/libkit.so.1", "new/lib/libkit.so.1", flag));
    expect_unchanged(RUN_TOOL("diff", "old", "new", flag));
    require_success(RUN_TOOL("snapshot", "old/lib/libkit.so.1", "--header=old/include/kit.h",
                             "--force", "-o", "old.abi", flag));
    expect_unchanged(RUN_TOOL("diff", "old.abi", "old.abi"));
    expect_unchanged(
        RUN_TOOL("diff", "old.abi", "new/lib/libkit.so.1", "--new-header=new/include/kit.h", flag));
}

Test(identity, a_library_equals_its_copy)
{
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        RandomProject project = random_project(seed);
        write_project("old", &project, seed % 3 != 0);
        require_success(RUN("cp", "-rT", "old", "new"));
        compare_with_copy("-Ibase");
        compare_with_copy("-DNOTHING");
    }
}
