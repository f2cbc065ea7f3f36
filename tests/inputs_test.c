/* How check-headers finds its files, and what it does without them. */
#include "support/tree.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(inputs, .init = scratch_begin, .fini = scratch_end);

static const char *name_of(const char *path)
{
    return strrchr(path, '/') + 1;
}

Test(inputs, the_root_is_found_from_any_folder_of_the_tree)
{
    static const char *const folders[] = {".", ROOT, ROOT "/src/private",
                                          "dnn-providers/miopen-provider"};
    write_tree(TREE_B);
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        expect_last_line(
            run_shell("cd %s && \"$ABICHECK\" check-headers --require-provider", folders[i]), 0,
            HEADERS_PASS);
}

Test(inputs, the_provider_is_two_levels_above_the_resolved_root)
{
    write_tree(TREE_B);
    shell("mkdir 'a caf\xc3\xa9' && mv projects dnn-providers a*/ && ln -s a*/" ROOT " link");
    expect_last_line(abicheck("check-headers --require-provider --source-root link"), 0,
                     HEADERS_PASS);
}

Test(inputs, a_missing_file_skips_unless_all_are_required)
{
    static const char *const paths[] = {PUBLIC_H, FORWARDING_H, IMPL_H,     RENAME_H,
                                        WRAPPER,  RANGES,       RANGE_TEST, BASELINE,
                                        EXCLUDED, WRAPPER_ONLY, MIRROR,     PROVIDER_API};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        write_tree(TREE_B);
        apply_edits((Edit[MOST_EDITS]){{paths[i], NULL, NULL}});
        Run run = abicheck("check-headers # without %s", paths[i]);
        expect_run(run, 0, "SKIP: ");
        expect_run(run, 0, name_of(paths[i]));
        expect_failure(abicheck("check-headers --require-provider"), "input-missing",
                       name_of(paths[i]));
    }
}

Test(inputs, a_missing_file_hides_no_other_fault)
{
    static const char *const paths[] = {PUBLIC_H,   FORWARDING_H, IMPL_H,      RANGES,
                                        RANGE_TEST, BASELINE,     PROVIDER_API};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        write_tree(TREE_B);
        apply_edits(
            (Edit[MOST_EDITS]){{paths[i], NULL, NULL},
                               {MIRROR, SCALE_RENAME, ""},
                               {WRAPPER, "handle, rows, columns", "handle, columns, rows"}});
        Run run = abicheck("check-headers # without %s", paths[i]);
        expect_failure(run, "provider-renames", "miopenScale");
        expect_failure(run, "stub-forwarding", "miopenScale");
    }
}

Test(inputs, generated_layouts_may_lack_the_wrapper_only_files)
{
    write_tree(TREE_C);
    shell("rm " FORWARDING_H " " WRAPPER_ONLY);
    expect_failure(abicheck("check-headers --require-provider"), "stub-names", "miopenPeekError");
    replace_in_file(WRAPPER, "extern \"C\" miopenStatus_t miopenPeekError",
                    "static miopenStatus_t peek");
    Run run = abicheck("check-headers --require-provider");
    expect_last_line(run, 0, HEADERS_PASS);
    expect_run(run, 0, "NOTE: " FORWARDING_H);
}

Test(inputs, no_input_at_all_is_an_error)
{
    expect_run(abicheck("check-headers"), 2, "ERROR: ");
    expect_run(abicheck("check-headers --source-root ."), 2, "ERROR: ");
    expect_run(abicheck("check-headers --source-root nowhere"), 2, "nowhere");
}

Test(inputs, a_tree_with_only_the_provider_skips)
{
    write_tree(TREE_B);
    shell("rm -r projects");
    expect_run(abicheck("check-headers"), 0, "SKIP: ");
    expect_run(abicheck("check-headers --source-root " ROOT), 0, "SKIP: ");
    expect_run(abicheck("check-headers --require-provider"), 1, "miopen.h");
}

Test(inputs, each_path_flag_replaces_its_default)
{
    static const struct {
        const char *flag, *path;
    } flags[] = {
        {"public-header", PUBLIC_H},      {"impl-header", IMPL_H},
        {"rename-header", RENAME_H},      {"wrapper", WRAPPER},
        {"wrapper-header", FORWARDING_H}, {"wrapper-only", WRAPPER_ONLY},
        {"range-definitions", RANGES},    {"range-test", RANGE_TEST},
        {"provider-rename", MIRROR},      {"provider-api", PROVIDER_API},
    };
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        write_tree(TREE_B);
        const char *flag = flags[i].flag;
        const char *copy = name_of(flags[i].path);
        expect_run(abicheck("check-headers --%s %s", flag, copy), 2, copy);
        expect_last_line(abicheck("check-headers --require-provider --%s ''", flag), 0,
                         HEADERS_PASS);
        shell("mv %s .", flags[i].path);
        expect_last_line(abicheck("check-headers --require-provider --%s=%s", flag, copy), 0,
                         HEADERS_PASS);
    }
}

Test(inputs, flags_that_a_later_layout_dropped_stay_accepted)
{
    write_tree(TREE_D2);
    expect_last_line(abicheck("check-headers --public-header " PUBLIC_H " --impl-header " IMPL_H
                              " --rename-header " RENAME_H " --provider-rename " MIRROR
                              " --range-test " PROVIDER_API),
                     0, HEADERS_PASS);
}

Test(inputs, files_as_editors_save_them_give_the_same_result)
{
    static const char *const scripts[] = {
        "'1s/^/\\xef\\xbb\\xbf/'",
        "'s/$/\\r/'",
        "'s/    /\\t/g; /\\\\$/!s/$/  /'",
        "-z 's/\\n$//'",
        "'1s/^#include\\|^#pragma\\|^#ifndef/\\/* caf\\xe9 \\xff *\\/ &/'",
    };
    write_tree(TREE_B);
    Run clean = abicheck("check-headers --require-provider");
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        write_tree(TREE_B);
        shell("find . -type f -exec sed -i %s {} +", scripts[i]);
        Run run = run_shell(
            "LC_ALL=tr_TR.UTF-8 \"$ABICHECK\" check-headers --require-provider # %s", scripts[i]);
        expect_last_line(run, 0, HEADERS_PASS);
        cr_expect_str_eq(run.output, clean.output);
    }
}

Test(inputs, utf16_is_read_or_named)
{
    write_tree(TREE_B);
    shell("iconv -f UTF-8 -t UTF-16 " IMPL_H " > wide && mv wide " IMPL_H);
    Run run = abicheck("check-headers --require-provider");
    if (run.status == 0)
        expect_last_line(run, 0, HEADERS_PASS);
    else
        expect_run(run, 2, "UTF-16");
}

Test(inputs, what_is_not_a_file_is_an_error_and_ends)
{
    static const char *const makers[] = {"mkdir", "mkfifo", "ln -s miopen_impl.h",
                                         "ln -s /dev/zero"};
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        write_tree(TREE_B);
        shell("rm " IMPL_H " && %s " IMPL_H, makers[i]);
        expect_run(run_shell("timeout 60 \"$ABICHECK\" check-headers # %s", makers[i]), 2,
                   "miopen_impl.h");
    }
}
