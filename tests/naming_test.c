/* Names excuse some changes, so a name that only sounds harmless must not. */
#include "support/scratch.h"

#include "abicheck/compare/naming.h"

#include <criterion/criterion.h>

TestSuite(naming, .init = scratch_begin, .fini = scratch_end);

Test(naming, version_macros_are_told_from_values_that_clients_use)
{
    static const char *const versions[] = {"FOO_VERSION",
                                           "FOO_VERSION_MINOR",
                                           "FOO_MAJOR_VERSION",
                                           "ZLIB_VERNUM",
                                           "LUA_VERSION_NUM",
                                           "PY_RELEASE_SERIAL",
                                           "FOO_API_VERSION_REDUCE_TENSOR",
                                           "FOO_PATCH"};
    static const char *const values[] = {
        "FOO_RELEASE_LOCK", "MODE_RELEASE",        "FOO_OPT_VERSION_CHECK", "FOO_ERR_VERSION",
        "FOO_TX_COMMIT",    "FOO_ORDER_ROW_MAJOR", "FOO_VERSION_SIZE"};
    for (size_t i = 0; i < sizeof versions / sizeof *versions; i++)
        cr_expect(is_version_name(versions[i], false), "%s", versions[i]);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        cr_expect(!is_version_name(values[i], false), "%s", values[i]);
    cr_expect(is_version_name("FOO_RELEASE", true));
    cr_expect(!is_version_name("FOO_CONFIG_PATH", true));
}

Test(naming, a_last_enumerator_with_an_opposite_is_no_counter)
{
    write_file("old.h", "enum op { OP_MIN, OP_MAX };\nenum seek { SEEK_SET, SEEK_END };\nenum mode "
                        "{ MODE_A, MODE_MAX };\n");
    write_file("new.h", "enum op { OP_MIN, OP_AVG, OP_MAX };\nenum seek { SEEK_SET, SEEK_CUR, "
                        "SEEK_END };\nenum mode { MODE_A, MODE_B, MODE_MAX };\n");
    Run run = abicheck("diff old.h new.h --quiet");
    expect_run(run, 1, "OP_MAX has another value");
    expect_run(run, 1, "SEEK_END has another value");
    expect_absent(run, "MODE_MAX");
}
