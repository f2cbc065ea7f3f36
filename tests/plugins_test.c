/* Plugins must call the private library: check-plugin, and check-wrapper's --plugin. */
#include "support/tree.h"

#include <criterion/criterion.h>
#include <string.h>

#define CK "lib/libMIOpenCKGroupedConv_"

static void begin(void)
{
    scratch_begin();
    write_tree(TREE_D2);
    build_private("");
    build_wrapper("");
}

TestSuite(plugins, .init = begin, .fini = scratch_end);

static void build_plugin(const char *path, const char *callee, const char *links)
{
    build_library(path, formatted("void %s(void); void run(void) { %s(); }", callee, callee),
                  links);
}

static Run check_plugin(void)
{
    return abicheck("check-plugin plugin.so --private-lib " PRIVATE_LIB);
}

static Run check_wrapper(const char *flags)
{
    return abicheck("check-wrapper " WRAPPER_LIB " --private-lib " PRIVATE_LIB " %s", flags);
}

Test(plugins, links)
{
    build_plugin("plugin.so", "miopenScale_impl", PRIVATE_LIB);
    expect_last_line(check_plugin(), 0, "plugin check: PASS");

    build_library("libMIOpen.so", "", "");
    build_library("next.so", "", "-Wl,-soname,libMIOpen_private.so.2");
    static const struct {
        const char *links, *text;
    } faults[] = {
        {WRAPPER_LIB, "libMIOpen.so.1"},
        {PRIVATE_LIB " " WRAPPER_LIB, "libMIOpen.so.1"},
        {PRIVATE_LIB " libMIOpen.so", "libMIOpen.so"},
        {"next.so", "libMIOpen_private.so.2"},
        {"", "libMIOpen_private.so.1"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        build_plugin("plugin.so", "miopenScale_impl", faults[i].links);
        Run run = check_plugin();
        expect_failure(run, "plugin-links", faults[i].text);
        expect_last_line(run, 1, "plugin check: FAIL");
    }

    build_private("-Wl,-soname,libMIOpen_private.so");
    build_plugin("plugin.so", "miopenScale_impl", PRIVATE_LIB);
    expect_failure(check_plugin(), "plugin-links", "libMIOpen_private.so");
}

Test(plugins, any_undefined_public_name_fails)
{
    build_library("plugin.so",
                  "void miopenScale(void), " FORWARD_RANGE "(void), miopenCreate_impl(void);\n"
                  "__attribute__((weak)) void miopenWeak(void); extern int miopenData;\n"
                  "void *uses[] = {miopenScale, " FORWARD_RANGE
                  ", miopenCreate_impl, miopenWeak, &miopenData};\n"
                  "void miopenOwn(void) {}\n",
                  PRIVATE_LIB);
    Run run = check_plugin();
    expect_failure(run, "plugin-imports", "miopenScale");
    expect_run(run, 1, FORWARD_RANGE);
    expect_run(run, 1, "miopenWeak");
    expect_run(run, 1, "miopenData");
    expect_absent(run, "miopenCreate");
    expect_absent(run, "miopenOwn");
}

Test(plugins, what_is_no_plugin_is_an_error)
{
    expect_run(check_plugin(), 2, "plugin.so");
    build_plugin("plugin.so", "unrelated", PRIVATE_LIB);
    expect_run(check_plugin(), 2, "plugin.so");
    build_plugin("plugin.so", "miopenScale_impl", PRIVATE_LIB);
    expect_run(abicheck("check-plugin plugin.so"), 2, "--private-lib");
    shell("truncate -s 700 plugin.so");
    Run run = check_plugin();
    expect_run(run, 2, "plugin.so");
    expect_absent(run, "plugin check:");
    expect_run(check_wrapper("--plugin plugin.so"), 2, "plugin.so");
}

Test(plugins, every_bad_plugin_is_named_wherever_it_is_listed)
{
    build_plugin("good.so", "miopenScale_impl", "");
    build_plugin("idle.so", "unrelated", "");
    build_plugin("first.so", "miopenScale", "");
    build_plugin("last.so", "miopenFold", "");
    expect_run(check_wrapper("--plugin good.so --plugin idle.so"), 0, "PASS: good.so");
    Run run = check_wrapper("--plugin first.so --plugin good.so --plugin last.so");
    expect_failure(run, "FAIL: first.so", "miopenScale");
    expect_failure(run, "FAIL: last.so", "miopenFold");
    expect_absent(run, "FAIL: good.so");
}

Test(plugins, more_plugins_than_file_descriptors_can_be_checked)
{
    build_plugin("good.so", "miopenScale_impl", "");
    shell("for i in $(seq 100 160); do ln good.so " CK "$i.so; done");
    expect_run(run_shell("ulimit -n 24 && \"$ABICHECK\" check-wrapper --lib-dir lib"), 0,
               "Conv_160.so");
}

Test(plugins, lib_dir_takes_the_plugins_beside_the_pair_in_order)
{
    expect_run(abicheck("check-wrapper --lib-dir lib"), 0, "plugin check is not run");
    Run run = abicheck("check-wrapper --lib-dir lib --require-plugins");
    expect_failure(run, "FAIL: ", "libMIOpenCKGroupedConv_");
    expect_absent(run, "PASS");

    build_plugin(CK "gfx942.so", "miopenScale_impl", "");
    build_plugin(CK "gfx90a.so", "miopenScale_impl", "");
    build_plugin("lib/libOther.so", "miopenScale", "");
    run = abicheck("check-wrapper --lib-dir lib --require-plugins");
    expect_run(run, 0, "PASS: libMIOpenCKGroupedConv_gfx90a.so");
    const char *first = strstr(run.output, "gfx90a");
    cr_expect(first && strstr(first, "gfx942"), "%s", run.output);

    build_plugin(CK "gfx950.so", "miopenFold", "");
    expect_failure(abicheck("check-wrapper --lib-dir lib"), "gfx950", "miopenFold");
}
