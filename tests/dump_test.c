/* dump-symbols, dump and compare-pair. */
#include "support/tree.h"

#include <criterion/criterion.h>

/* Capitals sort before small letters only in byte order. */
static const char symbols[] = "miopenAZ\nmiopenAa\nmiopenB\n";

static void begin(void)
{
    scratch_begin();
    build_library("libz.so", "", "");
    build_library("liba.so", "", "");
    build_library("lib.so",
                  "void miopenB(void) {} void miopenAa(void) {} void miopenAZ(void) {}\n"
                  "void miopenlower(void) {} void helper(void) {} int miopenData;\n",
                  "-Wl,-soname,libMIOpen.so.1 libz.so liba.so");
}

TestSuite(dump, .init = begin, .fini = scratch_end);

Test(dump, symbols_are_the_public_functions_in_byte_order)
{
    Run run = abicheck("dump-symbols lib.so");
    expect_run(run, 0, NULL);
    cr_expect_str_eq(run.output, symbols);
    expect_last_line(abicheck("dump-symbols lib.so -o short"), 0, "wrote short");
    expect_last_line(abicheck("dump-symbols --output long lib.so"), 0, "wrote long");
    cr_expect_str_eq(read_file("short"), symbols);
    cr_expect_str_eq(read_file("long"), symbols);
}

Test(dump, a_library_with_no_public_export_is_an_error)
{
    expect_run(abicheck("dump-symbols liba.so"), 2, "liba.so");
    expect_run(abicheck("dump liba.so out"), 2, "liba.so");
    shell("test ! -e out.symbols");
}

Test(dump, four_files_are_written)
{
    expect_last_line(abicheck("dump lib.so v1.0"), 0, "wrote v1.0.{symbols,soname,needed,sha256}");
    cr_expect_str_eq(read_file("v1.0.symbols"), symbols);
    cr_expect_str_eq(read_file("v1.0.soname"), "libMIOpen.so.1\n");
    cr_expect_str_eq(read_file("v1.0.needed"), "liba.so\nlibz.so\n");
    cr_expect_str_eq(read_file("v1.0.sha256"),
                     run_shell("sha256sum lib.so | cut -d' ' -f1").output);
}

static void dump_twice(void)
{
    shell("\"$ABICHECK\" dump lib.so base && \"$ABICHECK\" dump lib.so next");
}

Test(dump, pairs_are_compared_as_sets_of_words)
{
    dump_twice();
    write_file("next.symbols", "miopenB miopenAZ\n\nmiopenAa\nmiopenB");
    Run run = abicheck("compare-pair base next");
    expect_run(run, 0, "PASS: soname identical\n");
    expect_run(run, 0, "PASS: symbols identical\n");
    expect_run(run, 0, "PASS: needed identical\n");
    expect_last_line(run, 0, "INFO: SHA256 identical");
}

Test(dump, each_part_can_differ_or_be_missing)
{
    static const char *const parts[] = {"soname", "symbols", "needed"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const char *path = formatted("next.%s", parts[i]);
        dump_twice();
        append_file(path, "newcomer\n");
        Run run = abicheck("compare-pair base next");
        expect_run(run, 1, formatted("FAIL: %s differs:", parts[i]));
        expect_run(run, 1, "newcomer");
        expect_run(abicheck("compare-pair next base"), 1, "newcomer");
        shell("rm %s", path);
        expect_run(abicheck("compare-pair base next"), 2, path);
    }
}

Test(dump, every_difference_is_listed)
{
    dump_twice();
    shell("seq -f 'newcomer%%g' 100 399 >>next.symbols");
    Run run = abicheck("compare-pair base next");
    expect_run(run, 1, "newcomer100\n");
    expect_run(run, 1, "newcomer399\n");
}

Test(dump, the_hash_never_decides)
{
    dump_twice();
    write_file("next.sha256", "00\n");
    expect_run(abicheck("compare-pair base next"), 0, "INFO: SHA256 differs");
    shell("rm next.sha256");
    expect_last_line(abicheck("compare-pair base next"), 0, "PASS: needed identical");
}
