/* Names excuse some changes, so a name that only sounds harmless must not. */
#include "abicheck/compare/naming.h"

#include <criterion/criterion.h>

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
