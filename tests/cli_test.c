/* The command line: argparse's syntax, help and suggestions. */
#include "support/tree.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(cli, .init = scratch_begin, .fini = scratch_end);

static const char *const commands[] = {
    "check-headers", "check",     "check-wrapper", "check-installed-headers",
    "check-plugin",  "check-ids", "dump-symbols",  "dump",
    "compare-pair",  "snapshot",  "diff",          "init",
    "explain",
};

static void write_library(void)
{
    build_library("lib.so", "void miopenRun(void) {}", "-Wl,-soname,libMIOpen.so.1");
    write_file("list", "miopenRun\n");
    write_file("wrong", "miopenOther\n");
}

Test(cli, argparse_spellings_are_accepted)
{
    static const char *const spellings[] = {
        "check lib.so --baseline list",
        "check --baseline list lib.so",
        "check lib.so --baseline=list",
        "check lib.so --base list",
        "check --basel=list lib.so",
        "check lib.so --baseline wrong --baseline list",
        "check lib.so --baseline list --needed-baseline ''",
        "check lib.so --baseline list --needed-baseline=",
        "check --baseline list -- -lib.so",
    };
    write_library();
    shell("cp lib.so ./-lib.so");
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        expect_last_line(abicheck("%s", spellings[i]), 0, "public-abi symbol check: PASS");
    expect_run(abicheck("dump-symbols -ojoined lib.so"), 0, "wrote joined");
    expect_run(abicheck("dump-symbols lib.so -o ''"), 0, "miopenRun\n");
}

Test(cli, usage_errors_exit_2_and_say_what_is_wrong)
{
    static const struct {
        const char *arguments, *text;
    } cases[] = {
        {"", "--help"},
        {"chek-headers", "check-headers"},
        {"check lib.so --basline list", "--baseline"},
        {"check-headers --require-providr", "--require-provider"},
        {"check-headers --range x", "--range-test"},
        {"check-headers --require-provider=yes", "--require-provider"},
        {"check-headers surplus", "surplus"},
        {"check-headers --format jsno", "json"},
        {"check-headers --color sometimes", "always"},
        {"check-headers --report json", "FORMAT:FILE"},
        {"check-headers --dry-run", "--fix"},
        {"check lib.so --baseline", "--baseline"},
        {"check lib.so --baseline --quiet", "--baseline"},
        {"check lib.so --baseline list -z", "-z"},
        {"check --baseline list", "LIB"},
        {"dump lib.so", "PREFIX"},
        {"explain stub-dispach", "stub-dispatch"},
    };
    write_library();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = abicheck("%s", cases[i].arguments);
        expect_run(run, 2, cases[i].text);
        cr_expect_str_empty(run.output, "%s: %s", cases[i].arguments, run.output);
    }
}

Test(cli, each_command_has_help_with_an_example)
{
    Run overview = abicheck("--help");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        expect_run(overview, 0, formatted(" %s ", commands[i]));
        Run run = abicheck("%s --help", commands[i]);
        expect_run(run, 0, NULL);
        const char *example = strcasestr(run.output, "example");
        cr_expect(example && strstr(example, formatted("abicheck %s", commands[i])), "%s",
                  run.output);
        cr_expect_str_eq(abicheck("%s -h", commands[i]).output, run.output);
    }
    expect_run(abicheck("check-headers --help"), 0, "--provider-rename");
}

Test(cli, help_and_version_need_no_valid_manifest)
{
    write_file("abicheck.yaml", "nonsense\n");
    expect_run(abicheck("check-headers --help"), 0, "--source-root");
    expect_run(run_shell("\"$ABICHECK\" --version | grep -E '^abicheck [0-9]+[.][0-9]+'"), 0, NULL);
}

Test(cli, explain_says_what_a_rule_guards_and_how_to_mend_it)
{
    Run run = abicheck("explain stub-forwarding");
    expect_run(run, 0, "Swapped arguments");
    expect_run(run, 0, "Pass exactly the stub's parameters");
}
