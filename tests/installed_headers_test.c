#include "support/tree.h"

#include <criterion/criterion.h>

static void begin(void)
{
    scratch_begin();
    write_file("include/miopen/miopen.h", "int miopenScale(void);\n");
    write_file("include/miopen/private/rename.h", SCALE_RENAME);
}

TestSuite(installed_headers, .init = begin, .fini = scratch_end);

static Run check(const char *flags)
{
    return abicheck("check-installed-headers include %s", flags);
}

Test(installed_headers, look_alikes_and_other_files_are_ignored)
{
    write_file("include/miopen/alike.h",
               "int my_miopenScale_impl, miopenScale_impl2, miopenScale_implicit, other_impl;\n");
    write_file("include/miopen/notes.txt", SCALE_RENAME);
    write_file("include/miopen/source.cpp", SCALE_RENAME);
    expect_last_line(check(""), 0, "installed-header rename check: PASS");
}

Test(installed_headers, a_leak_has_its_file_and_line_in_any_package)
{
    static const char *const extensions[] = {"h", "hpp", "hh", "hxx", "inc", "ipp"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        write_file(formatted("include/other/deep/leak.%s", extensions[i]), "\n" SCALE_RENAME);
    write_file("include/miopen/comment.h", "\r\n\r\n/* caf\xe9: miopen_x_impl */\r\n");
    Run run = check("");
    expect_last_line(run, 1, "installed-header rename check: FAIL");
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        expect_run(run, 1, formatted("other/deep/leak.%s:2: miopenScale_impl", extensions[i]));
    expect_run(run, 1, "miopen/comment.h:3: miopen_x_impl");
}

Test(installed_headers, exemption_goes_by_path)
{
    write_file("include/other/private/a.h", SCALE_RENAME);
    write_file("include/miopen/private_too/b.h", SCALE_RENAME);
    Run run = check("");
    expect_run(run, 1, "other/private/a.h:1");
    expect_run(run, 1, "private_too/b.h:1");
    expect_absent(run, "rename.h");

    /* Any --exempt replaces the default. */
    run = check("--exempt other/private --exempt miopen/private_too/");
    expect_run(run, 1, "rename.h:1");
    expect_absent(run, "a.h:1");
    expect_absent(run, "b.h:1");
    expect_run(check("--exempt other --exempt miopen/private_too --exempt miopen/private"), 0,
               "PASS");
}

Test(installed_headers, nothing_read_is_an_error)
{
    write_file("others/zlib.h", "\n");
    write_file("text/miopen/notes.txt", "\n");
    expect_run(abicheck("check-installed-headers nowhere"), 2, "nowhere");
    expect_run(abicheck("check-installed-headers others"), 2, "ERROR: ");
    expect_run(abicheck("check-installed-headers text"), 2, "ERROR: ");
    expect_run(check("--exempt miopen"), 2, "ERROR: ");
}

Test(installed_headers, a_symlink_loop_ends)
{
    shell("ln -s .. include/miopen/up");
    expect_run(run_shell("timeout 60 \"$ABICHECK\" check-installed-headers include"), 0, "PASS");
}
