/* Inputs that could pass for fine without being read. */
#include "support/scratch.h"

#include <criterion/criterion.h>

TestSuite(odd_inputs, .init = scratch_begin, .fini = scratch_end);

Test(odd_inputs, an_empty_file_is_no_abi)
{
    write_file("empty.h", "");
    write_file("api.h", "int f(void);\n");
    expect_run(abicheck("diff empty.h api.h"), 2, "empty.h: is empty");
    expect_run(abicheck("snapshot --header empty.h -o api.abi"), 2, "empty.h: is empty");
    expect_run(abicheck("diff api.h empty.h"), 1, "f is removed");
}

Test(odd_inputs, carriage_returns_alone_end_lines)
{
    write_file("old.h", "#include <stddef.h>\r// a comment\rint f(size_t n);\r");
    write_file("new.h", "#include <stddef.h>\nint f(size_t n);\n");
    expect_run(abicheck("diff old.h new.h"), 0, "abi diff: UNCHANGED");
}
