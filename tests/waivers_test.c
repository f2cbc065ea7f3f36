#include "support/tree.h"

#include <criterion/criterion.h>

static void begin(void)
{
    scratch_begin();
    write_tree(TREE_B);
    replace_in_file(IMPL_H, "int rows", "long rows");
}

TestSuite(waivers, .init = begin, .fini = scratch_end);

static void waive(const char *keys)
{
    write_file("abicheck.yaml",
               formatted("version: 1\nextends: miopen\nwaivers:\n  - {%s}\n", keys));
}

Test(waivers, a_waived_finding_passes_and_stays_visible)
{
    waive("rule: copy-*, name: miopenS*, reason: mended upstream, expires: 2999-12-31");
    Run run = abicheck("check-headers");
    expect_last_line(run, 0, HEADERS_PASS);
    expect_run(run, 0, "miopenScale");
    expect_run(run, 0, "mended upstream");
    expect_absent(run, "unused");
    expect_run(abicheck("check-headers --format json"), 0, "mended upstream");
    expect_run(abicheck("check-headers --format sarif"), 0, "suppressions");
}

Test(waivers, both_rule_and_name_must_match)
{
    waive("rule: copy-signature, name: miopenScale, reason: known");
    replace_in_file(IMPL_H, "int left", "long left");
    expect_failure(abicheck("check-headers"), "copy-signature", "miopenFold");

    waive("rule: stub-signature, name: '*', reason: known");
    Run run = abicheck("check-headers");
    expect_failure(run, "copy-signature", "miopenScale");
    expect_run(run, 1, "unused");
}

Test(waivers, an_expired_waiver_stops_waiving)
{
    waive("rule: copy-signature, name: miopenScale, reason: known, expires: 2001-02-03");
    Run run = abicheck("check-headers");
    expect_failure(run, "copy-signature", "miopenScale");
    expect_run(run, 1, "expired on 2001-02-03");
}

Test(waivers, an_unused_waiver_warns_only_where_its_rule_ran)
{
    replace_in_file(IMPL_H, "long rows", "int rows");
    waive("rule: copy-signature, name: miopenScale, reason: known");
    Run run = abicheck("check-headers");
    expect_run(run, 0, "unused");
    expect_run(run, 0, "abicheck.yaml:4");

    waive("rule: soname, name: '*', reason: known");
    run = abicheck("check-headers");
    expect_last_line(run, 0, HEADERS_PASS);
    expect_absent(run, "unused");
}

Test(waivers, they_apply_to_the_other_commands)
{
    build_plain("-Wl,-soname,libMIOpen.so.2");
    waive("rule: soname, name: libMIOpen.so.2, reason: planned break");
    expect_run(abicheck("check " PLAIN_LIB), 0, "planned break");

    append_file(PUBLIC_H, "/* miopenScale_impl */\n");
    waive("rule: installed-headers, name: miopenScale_impl, reason: only a comment");
    expect_run(abicheck("check-installed-headers " ROOT "/include"), 0, "only a comment");
}

Test(waivers, a_malformed_waiver_is_an_error)
{
    static const struct {
        const char *keys, *text;
    } cases[] = {
        {"rule: soname, name: x", "reason"},
        {"rule: soname, name: x, reason: ' '", "reason"},
        {"rule: soname, reason: y", "name"},
        {"rule: copy-signatur, name: x, reason: y", "`copy-signature`"},
        {"rule: soname, name: x, reason: y, expires: soon", "soon"},
        {"rule: soname, name: x, reason: y, expires: 2030-04-31", "2030-04-31"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        waive(cases[i].keys);
        Run run = abicheck("check-headers");
        expect_run(run, 2, "abicheck.yaml:4");
        expect_run(run, 2, cases[i].text);
    }
}
