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

Test(odd_inputs, what_a_missing_include_could_change_is_not_guessed)
{
    write_file("api.h", "#include \"config.h\"\nBEGIN_DECLS\n"
                        "#ifdef WIDE\ntypedef long index_t;\nvoid widen(void);\n#else\ntypedef int "
                        "index_t;\n#endif\n"
                        "typedef struct PACKED { char a; int b; } header_t;\n"
                        "unsigned\n#ifdef WIDE\nlong\n#endif\ncount(void);\nEND_DECLS\n");
    Run run = abicheck("snapshot --header api.h");
    expect_run(run, 0, "typedef index_t: ?index_t");
    expect_run(run, 0, "function widen conditional");
    expect_run(run, 0, "struct PACKED undetermined");
    expect_run(run, 0, "function count: unsigned int (void) __attribute__((undetermined))");
}
