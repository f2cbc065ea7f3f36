/* `check`: a plain library's names and links. */
#include "support/tree.h"

#include <criterion/criterion.h>
#include <string.h>

#define PASS "public-abi symbol check: PASS"

TestSuite(check_library, .init = scratch_begin, .fini = scratch_end);

static Run check_built(const char *build_flags, const char *flags)
{
    build_plain(build_flags);
    return abicheck("check " PLAIN_LIB " --baseline " BASELINE " %s", flags);
}

Test(check_library, a_clean_build_passes_with_or_without_flags)
{
    write_tree(TREE_B);
    expect_last_line(check_built("", ""), 0, PASS);
    expect_last_line(abicheck("check " PLAIN_LIB), 0, PASS);
    expect_last_line(run_shell("cd " ROOT "/src && \"$ABICHECK\" check ../../../" PLAIN_LIB), 0,
                     PASS);
    shell("mv " BASELINE " list && rm -r projects dnn-providers");
    expect_last_line(abicheck("check " PLAIN_LIB " --baseline list"), 0, PASS);
}

Test(check_library, missing_names_come_before_unexpected_ones)
{
    write_tree(TREE_B);
    Run run = check_built("-DmiopenScale=miopenAdded -DmiopenFold=miopenZ", "");
    expect_run(run, 1,
               "  - missing from build: miopenFold\n"
               "  - missing from build: miopenScale\n"
               "  + unexpected in build: miopenAdded\n"
               "  + unexpected in build: miopenZ\n");
    expect_last_line(run, 1, "public-abi symbol check: FAIL");
}

Test(check_library, another_soname_fails)
{
    write_tree(TREE_B);
    expect_failure(check_built("-Wl,-soname,libMIOpen.so.12", ""), "soname", "libMIOpen.so.12");
}

Test(check_library, a_leaked_rename_breaks_two_rules)
{
    write_tree(TREE_B);
    Run run = check_built("-DmiopenScale=miopenScale_impl", "");
    expect_failure(run, "baseline-exports", "+ unexpected in build: miopenScale_impl");
    expect_failure(run, "private-export", "miopenScale_impl");
}

Test(check_library, needed_libraries)
{
    write_tree(TREE_B);
    build_library("libdep.so", "", "");
    write_file("needed", "# The loader's list.\nlibdep.so\n");
    expect_last_line(check_built("libdep.so", "--needed-baseline needed"), 0, PASS);

    build_private("");
    Run run = check_built(PRIVATE_LIB, "--needed-baseline needed");
    expect_failure(run, "private-needed", "check-wrapper");
    expect_failure(run, "needed-baseline", "- missing from build: libdep.so");
    expect_run(run, 1, "+ unexpected in build: libMIOpen_private.so.1");
}

Test(check_library, what_cannot_be_checked_is_an_error_without_a_verdict)
{
    static const struct {
        const char *arguments, *named;
    } cases[] = {
        {"check nowhere.so --baseline " BASELINE, "nowhere.so"},
        {"check " PLAIN_LIB " --baseline nowhere.txt", "nowhere.txt"},
        {"check " PLAIN_LIB " --needed-baseline nowhere.txt", "nowhere.txt"},
        {"check other.so --baseline " BASELINE, "other.so"},
    };
    write_tree(TREE_B);
    build_plain("");
    build_library("other.so", "void other(void) {}", "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = abicheck("%s", cases[i].arguments);
        expect_run(run, 2, cases[i].named);
        cr_expect(strncmp(run.errors, "ERROR: ", 7) == 0, "%s", run.errors);
        expect_absent(run, "symbol check:");
    }
}

Test(check_library, outside_a_tree_the_installed_headers_serve)
{
    write_tree(TREE_D2);
    build_plain("");
    shell("mv " ROOT "/include staged && rm -r projects dnn-providers");
    expect_run(abicheck("check " PLAIN_LIB), 2, "include");
    shell("mv staged include");
    expect_last_line(abicheck("check " PLAIN_LIB), 0, PASS);
    replace_in_file("include/miopen/miopen.h", "miopenScale", "miopenUnbuilt");
    expect_failure(abicheck("check " PLAIN_LIB), "declared-not-exported", "miopenUnbuilt");
}

Test(check_library, any_c_library_is_held_to_its_header)
{
    write_file("zap.h", "#include <stdio.h>\n#include \"more.h\"\nint zap(void);\n"
                        "static inline int zap_twice(void) { return zap() + zap(); }\n");
    write_file("more.h", "int zap_more(void);\n");
    build_library(
        "libzap.so",
        "int zap(void) { return 0; } int zap_more(void) { return 0; } void extra(void) {}", "");
    Run run = abicheck("check libzap.so --header zap.h");
    expect_run(run, 0, "2 of 2 declared functions");
    expect_run(run, 0, "undeclared exports: 1 function");
    expect_run(run, 0, "extra");
    expect_absent(run, "printf");

    append_file("more.h", "int zap_absent(void);\n");
    run = abicheck("check libzap.so --header zap.h");
    expect_failure(run, "declared-not-exported", "zap_absent");
    expect_run(run, 1, "more.h:2");
}

Test(check_library, update_records_the_exports)
{
    write_tree(TREE_B);
    replace_in_file(BASELINE, "miopenScale", "miopenGone");
    expect_run(check_built("", "--update"), 0, NULL);
    expect_last_line(abicheck("check " PLAIN_LIB), 0, PASS);
    cr_expect_null(strstr(read_file(BASELINE), "miopenGone"));
}

/* A wrapper lacks the excluded names and has extra ones, so its exports are not the baseline. */
Test(check_library, update_records_nothing_from_a_wrapper_build)
{
    write_tree(TREE_B);
    build_private("");
    build_wrapper("");
    const char *before = read_file(BASELINE);
    Run run = abicheck("check " WRAPPER_LIB " --update");
    expect_run(run, run.status == 2 ? 2 : 1, "check-wrapper");
    cr_expect_str_eq(read_file(BASELINE), before);
    expect_run(abicheck("check-wrapper --lib-dir lib --update"), 0, NULL);
    expect_run(abicheck("check-headers --require-provider"), 0, HEADERS_PASS);
}
