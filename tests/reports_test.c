/* The report formats, held against real parsers, and the text report's manners. */
#include "support/tree.h"

#include <criterion/criterion.h>
#include <string.h>

/* Debian's, which is the one that sees python3-jsonschema. */
#define PYTHON "/usr/bin/python3"
#define ALL_REPORTS " --report json:r.json --report sarif:r.sarif --report junit:r.xml"
#define HOSTILE "miopenX\"<&]]>'\\\x1b[31m\x07\xff\xc2\x9b%0A##[error]|`*\r::error::\xc3\xa9"

static void begin(void)
{
    scratch_begin();
    write_tree(TREE_B);
    replace_in_file(IMPL_H, "int rows", "long rows");
}

TestSuite(reports, .init = begin, .fini = scratch_end);

/* Evaluates a Python expression over a JSON file, which it knows as `r`. */
static const char *query(const char *path, const char *expression)
{
    Run run = run_shell(
        PYTHON " -c \"import json; r = json.load(open('%s', encoding='utf-8')); print(%s)\"", path,
        expression);
    expect_run(run, 0, NULL);
    return last_line(run);
}

static const char *xpath(const char *expression)
{
    return last_line(run_shell("xmllint --xpath '%s' r.xml", expression));
}

static void expect_valid_reports(int status)
{
    shell(PYTHON " -m jsonschema -i r.json '" ABICHECK_SOURCE_DIR "/abi/report.schema.json'");
    cr_expect_str_eq(query("r.json", "r['exit_code']"), formatted("%d", status));
    shell(PYTHON " '" ABICHECK_SOURCE_DIR "/tests/support/check_sarif.py' r.sarif");
    shell("xmllint --noout r.xml");
    cr_expect_str_eq(xpath("//testsuite/@tests = count(//testcase) and //testsuite/@failures = "
                           "count(//failure) and //testsuite/@skipped = count(//skipped)"),
                     "true");
    cr_expect_str_eq(xpath("boolean(//failure)"), status == 1 ? "true" : "false");
    cr_expect_str_eq(xpath("boolean(//error)"), status == 2 ? "true" : "false");
}

Test(reports, files_are_written_beside_the_text_and_equal_standard_output)
{
    static const char *const formats[] = {"text", "json", "sarif", "junit", "github", "markdown"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        expect_last_line(abicheck("check-headers --report %s:a:b", formats[i]), 1, HEADERS_FAIL);
        Run run = abicheck("check-headers --format %s", formats[i]);
        expect_failure(run, "copy-signature", "miopenScale");
        cr_expect_str_eq(run.output, read_file("a:b"), "%s", formats[i]);
    }
}

Test(reports, a_finding_is_data_with_paths_from_the_repository_root)
{
    expect_run(run_shell("cd " ROOT "/src && \"$ABICHECK\" check-headers" ALL_REPORTS
                         "; status=$?; mv r.* ../../..; exit $status"),
               1, NULL);
    expect_valid_reports(1);
    cr_expect_str_eq(query("r.json", "[(f['rule'], f['subject']) for f in r['findings']]"),
                     "[('copy-signature', 'miopenScale')]");
    cr_expect_str_eq(query("r.json", "'{file}:{line}'.format(**r['findings'][0]['location'])"),
                     place_of(IMPL_H, "long rows"));
    cr_expect_str_eq(query("r.json", "'{file}:{line}'.format(**r['findings'][0]['reference'])"),
                     place_of(PUBLIC_H, "int rows"));
    cr_expect(strstr(read_file("r.sarif"), "\"" IMPL_H "\""));
}

Test(reports, a_pass_with_skips_is_well_formed)
{
    shell("rm " IMPL_H);
    expect_run(abicheck("check-headers" ALL_REPORTS), 0, "SKIP");
    expect_valid_reports(0);
    cr_expect_str_eq(xpath("boolean(//skipped)"), "true");
}

Test(reports, an_error_still_yields_a_report_that_says_so)
{
    static const char *const formats[] = {"json", "sarif", "junit", "github", "markdown"};
    expect_run(abicheck("check 'no<such>.so'" ALL_REPORTS), 2, "ERROR: ");
    expect_valid_reports(2);
    write_file("abicheck.yaml", "version: 1\nbogus: 1\n");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Run run = abicheck("check-headers --format %s", formats[i]);
        expect_run(run, 2, NULL);
        cr_expect(strstr(run.output, "bogus"), "%s: %s", formats[i], run.output);
    }
}

Test(reports, every_checking_command_has_them)
{
    static const char *const commands[] = {
        "check " WRAPPER_LIB,
        "check-wrapper --lib-dir lib",
        "check-wrapper --lib-dir nowhere",
        "check-plugin " WRAPPER_LIB " --private-lib " PRIVATE_LIB,
        "check-installed-headers " ROOT "/include",
        "check-ids --update",
        "compare-pair a a",
        "diff " WRAPPER_LIB " " PRIVATE_LIB,
    };
    build_private("");
    build_wrapper("");
    write_file(ROOT "/src/solver.cpp", "void f() { int id = 0; Register(++id, A{}); }\n");
    shell("\"$ABICHECK\" dump " WRAPPER_LIB " a");
    const char *instances = "";
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Run run = abicheck("%s --format json", commands[i]);
        expect_run(run, run.status == 1, "schema_version");
        write_file(formatted("%zu.json", i), run.output);
        instances = formatted("%s -i %zu.json", instances, i);
    }
    shell(PYTHON " -m jsonschema %s '" ABICHECK_SOURCE_DIR "/abi/report.schema.json'", instances);
}

Test(reports, hostile_names_leave_the_documents_valid)
{
    append_file(BASELINE, HOSTILE "\n");
    shell("mv " IMPL_H " 'a b#%%\xc3\xa9.h'");
    expect_run(abicheck("check-headers --impl-header a*.h" ALL_REPORTS), 1, NULL);
    expect_valid_reports(1);
    cr_expect_str_eq(query("r.json", "any('<&]]>' in f['subject'] for f in r['findings'])"),
                     "True");
    cr_expect_str_eq(xpath("contains(/, \"<&]]>\")"), "true");
}

Test(reports, hostile_names_reach_neither_terminal_nor_runner)
{
    static const char *const formats[] = {"text", "github", "markdown"};
    append_file(BASELINE, HOSTILE "\n::stop-commands::x\n");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Run run = abicheck("check-headers --format %s", formats[i]);
        expect_run(run, 1, "miopenX");
        cr_expect_null(strpbrk(run.output, "\x1b\x07\r\xff\x9b"), "%s", formats[i]);
        expect_absent(run, "##[");
        write_file("out", run.output);
        expect_run(run_shell("grep -E '^ *::(stop|error::)' out"), 1, NULL);
    }
    expect_run(abicheck("check-headers --format github"), 1, "%250A");
    expect_absent(abicheck("check-headers --format markdown"), "<&");

    Run run = abicheck("check '\x1b[2J\n::error::.so'");
    expect_run(run, 2, "ERROR: ");
    expect_absent(run, "\x1b");
    expect_absent(run, "\n::");
}

Test(reports, github_annotations_sit_on_the_line)
{
    const char *line = strrchr(place_of(IMPL_H, "long rows"), ':') + 1;
    expect_run(abicheck("check-headers --format github"), 1,
               formatted("::error file=" IMPL_H ",line=%s,", line));
}

Test(reports, fingerprints_survive_edits_elsewhere)
{
    static const char *const fingerprint = "r['runs'][0]['results'][0]['partialFingerprints']";
    expect_run(abicheck("check-headers --report sarif:before"), 1, NULL);
    replace_in_file(IMPL_H, "#pragma once", "\n\n#pragma once");
    expect_run(abicheck("check-headers --report sarif:after"), 1, NULL);
    cr_expect_str_eq(query("before", fingerprint), query("after", fingerprint));
    replace_in_file(IMPL_H, "long rows", "int rows");
    replace_in_file(IMPL_H, "int left", "long left");
    expect_run(abicheck("check-headers --report sarif:other"), 1, NULL);
    cr_expect_str_neq(query("before", fingerprint), query("other", fingerprint));
}

Test(reports, the_caret_picks_out_the_parameter)
{
    Run run = abicheck("check-headers");
    const char *copy = SCALE_IMPL;
    int column = (int)(strstr(copy, "int rows") - copy);
    expect_run(run, 1, formatted("%s:%d: ", place_of(IMPL_H, "long rows"), column + 1));
    expect_run(run, 1, formatted("| %*s^~~~~~~~~\n", column, ""));
}

static Run on_terminal(const char *environment, const char *flags)
{
    return run_shell("TERM=xterm %s script -qec '\"$ABICHECK\" check-headers %s' /dev/null",
                     environment, flags);
}

Test(reports, colour_is_for_terminals)
{
    expect_absent(abicheck("check-headers"), "\x1b");
    expect_run(abicheck("check-headers --color always --report text:file"), 1, "\x1b[");
    cr_expect_null(strchr(read_file("file"), '\x1b'));
    expect_run(on_terminal("", ""), 1, "\x1b[");
    expect_run(on_terminal("NO_COLOR=1", "--color=always"), 1, "\x1b[");
    expect_run(on_terminal("NO_COLOR=1", ""), 1, "FAIL: ");
    expect_run(on_terminal("", "--color=never"), 1, "FAIL: ");
}

Test(reports, quiet_prints_failures_and_the_verdict)
{
    Run run = abicheck("check-headers --quiet");
    expect_failure(run, "copy-signature", "miopenScale");
    expect_last_line(run, 1, HEADERS_FAIL);
    expect_absent(run, "PASS");
    replace_in_file(IMPL_H, "long rows", "int other");
    cr_expect_str_eq(abicheck("check-headers --quiet").output, HEADERS_PASS "\n");
}

Test(reports, long_lists_are_cut_unless_verbose)
{
    shell("seq -f miopenGone%%g 100 299 >> " BASELINE);
    Run run = abicheck("check-headers --report json:r.json");
    expect_run(run, 1, "and 150 more");
    expect_absent(run, "miopenGone299");
    cr_expect(strstr(read_file("r.json"), "miopenGone299"));
    expect_run(abicheck("check-headers --verbose"), 1, "miopenGone299");
}
