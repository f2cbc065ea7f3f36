/* check-headers --fix makes the mechanical copies follow the public header. */
#include "support/tree.h"

#include <criterion/criterion.h>
#include <string.h>

#define FRESH "MIOPEN_EXPORT miopenStatus_t miopenFresh(miopenHandle_t handle, const int* sizes);\n"

TestSuite(fix, .init = scratch_begin, .fini = scratch_end);

/* Every file's hash, to show that no byte changed. */
static const char *tree_state(void)
{
    return run_shell("find projects dnn-providers -type f | sort | xargs sha256sum").output;
}

static void declare(const char *declaration, const char *name)
{
    replace_in_file(PUBLIC_H, SCALE_PUBLIC, formatted(SCALE_PUBLIC "%s", declaration));
    append_file(BASELINE, formatted("%s\n", name));
}

static void expect_mended(void)
{
    expect_last_line(abicheck("check-headers --fix"), 0, HEADERS_PASS);
    const char *mended = tree_state();
    expect_last_line(abicheck("check-headers --require-provider"), 0, HEADERS_PASS);
    expect_last_line(abicheck("check-headers --fix"), 0, HEADERS_PASS);
    cr_expect_str_eq(tree_state(), mended, "a second run changed something");
}

Test(fix, a_damaged_copy_is_restored_byte_for_byte)
{
    static const Edit damages[][MOST_EDITS] = {
        {{IMPL_H, SCALE_IMPL, ""}},
        {{IMPL_H, "int rows", "long rows"}},
        {{IMPL_H, "miopenStatus_t miopenScale", "void miopenScale"}},
        {{IMPL_H, NULL, "extern \"C\" int miopenGone_impl(int n);\n"}},
        {{RENAME_H, SCALE_RENAME, ""}, {MIRROR, SCALE_RENAME, ""}},
        {{RENAME_H, "miopenScale_impl", "miopenFold_impl"}},
        {{MIRROR, NULL, "#define miopenGone \\\n    miopenGone_impl\n"}},
        {{WRAPPER, "\n" SCALE_STUB, ""}},
        {{WRAPPER, "int rows", "short rows"}},
        {{WRAPPER, "handle, rows, columns", "handle, columns, rows"}},
    };
    write_tree(TREE_B);
    const char *clean = tree_state();
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        write_tree(TREE_B);
        apply_edits(damages[i]);
        expect_last_line(abicheck("check-headers --fix # damage %zu", i), 0, HEADERS_PASS);
        cr_expect_str_eq(tree_state(), clean, "damage %zu left:\n%s", i,
                         read_file(damages[i][0].path));
    }
}

Test(fix, a_new_function_compiles_links_and_passes)
{
    write_tree(TREE_B);
    declare(FRESH, "miopenFresh");
    declare("MIOPEN_EXPORT miopenStatus_t miopenIdle(void);\n", "miopenIdle");
    declare(
        "MIOPEN_EXPORT miopenStatus_t\nmiopenEach(int (*visit)(int, void*), // called per item\n"
        "           const float box[4], int, void* data = nullptr);\n",
        "miopenEach");
    const char *header = read_file(PUBLIC_H);
    expect_mended();
    cr_expect_str_eq(read_file(PUBLIC_H), header);

    append_file(API, "miopenStatus_t miopenFresh(miopenHandle_t, const int*) { return {}; }\n"
                     "miopenStatus_t miopenIdle() { return {}; }\n"
                     "miopenStatus_t miopenEach(int (*)(int, void*), const float*, int, void*) { "
                     "return {}; }\n");
    build_private("");
    build_wrapper("");
    expect_run(abicheck("check-wrapper --lib-dir lib"), 0, "wrapper public-abi symbol check: PASS");
}

Test(fix, a_changed_signature_reaches_copy_and_stub)
{
    write_tree(TREE_B);
    replace_in_file(PUBLIC_H, "int rows, int columns", "size_t cells");
    expect_mended();
    cr_expect(strstr(read_file(WRAPPER), "return miopenScale_impl(handle, cells);"));
}

Test(fix, adding_then_removing_a_function_leaves_no_trace)
{
    write_tree(TREE_B);
    const char *clean = tree_state();
    declare(FRESH, "miopenFresh");
    expect_mended();
    replace_in_file(PUBLIC_H, FRESH, "");
    replace_in_file(BASELINE, "miopenFresh\n", "");
    expect_mended();
    cr_expect_str_eq(tree_state(), clean, "%s", read_file(WRAPPER));
}

Test(fix, line_ends_marks_and_modes_are_kept)
{
    write_tree(TREE_B);
    declare(FRESH, "miopenFresh");
    shell("sed -i 's/$/\\r/; 1s/^/\\xef\\xbb\\xbf/' " ROOT "/src/private/* && chmod 640 " IMPL_H);
    expect_mended();
    expect_run(run_shell("grep -v \"$(printf '\\r')$\" " ROOT "/src/private/*"), 1, NULL);
    cr_expect(strncmp(read_file(IMPL_H), "\xef\xbb\xbf#pragma", 10) == 0);
    cr_expect_null(strchr(read_file(MIRROR), '\r'));
    expect_last_line(run_shell("stat -c %%a " IMPL_H), 0, "640");
}

Test(fix, an_addition_stays_inside_the_guard_and_on_its_own_line)
{
    write_tree(TREE_B);
    replace_in_file(PUBLIC_H, "#endif // MIOPEN_BETA_API\n", "#endif\n" FRESH);
    append_file(BASELINE, "miopenFresh\n");
    replace_in_file(MIRROR, "#pragma once\n", "#ifndef MIRROR_H\n#define MIRROR_H\n");
    append_file(MIRROR, "#endif\n");
    shell("truncate -s -1 " RENAME_H " " IMPL_H);
    expect_mended();
    cr_expect(strstr(read_file(MIRROR), "#define miopenFresh miopenFresh_impl\n#endif\n"));
}

Test(fix, what_is_not_mechanical_is_left_and_reported)
{
    static const struct {
        TreeLayout layout;
        const char *rule;
        Edit edits[MOST_EDITS];
    } cases[] = {
        {TREE_B, "baseline-headers", {{BASELINE, "miopenScale\n", ""}}},
        {TREE_B, "export-macro", {{PUBLIC_H, "MIOPEN_EXPORT const", "const"}}},
        {TREE_B, "stub-signature", {{WRAPPER, "int left", "long left"}}},
        {TREE_B,
         "stub-signature",
         {{WRAPPER, "miopenDestroy(miopenHandle_t", "miopenDestroy(void*"}}},
        {TREE_B,
         "stub-names",
         {{WRAPPER, NULL, "extern \"C\" int miopenStray(int n) { return n + 1; }\n"}}},
        {TREE_C, "copy-names", {{IMPL_H, SCALE_IMPL, ""}}},
        {TREE_C, "provider-renames", {{MIRROR, SCALE_RENAME, ""}}},
        {TREE_D2, "stub-names", {{PASSTHROUGH, SCALE_STUB, ""}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_tree(cases[i].layout);
        apply_edits(cases[i].edits);
        const char *before = tree_state();
        expect_run(abicheck("check-headers --fix # case %zu", i), 1, cases[i].rule);
        cr_expect_str_eq(tree_state(), before, "case %zu changed a file", i);
    }
}

Test(fix, nothing_is_removed_on_the_word_of_a_missing_header)
{
    write_tree(TREE_B);
    shell("rm " PUBLIC_H);
    const char *before = tree_state();
    expect_run(abicheck("check-headers --fix"), 0, "SKIP");
    cr_expect_str_eq(tree_state(), before);
}

Test(fix, a_file_that_is_not_checked_out_is_not_created)
{
    write_tree(TREE_B);
    commit_all();
    shell("git sparse-checkout set projects");
    declare(FRESH, "miopenFresh");
    expect_failure(abicheck("check-headers --fix"), "provider-renames", "miopenFresh");
    cr_expect(strstr(read_file(IMPL_H), "miopenFresh_impl"));
    shell("test ! -e dnn-providers");
}

Test(fix, dry_run_prints_the_patch_that_fix_would_apply)
{
    static const char *const styles[] = {"''", "'s/$/\\r/; 1s/^/\\xef\\xbb\\xbf/'",
                                         "-z 's/\\n$//'"};
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        write_tree(TREE_B);
        replace_in_file(PUBLIC_H, "#endif // MIOPEN_BETA_API\n", "#endif\n" FRESH);
        replace_in_file(PUBLIC_H, "int rows", "long rows");
        append_file(BASELINE, "miopenFresh\n");
        shell("sed -i %s " ROOT "/src/private/* " MIRROR, styles[i]);
        commit_all();
        Run run = run_shell("cd " ROOT " && \"$ABICHECK\" check-headers --fix --dry-run");
        expect_run(run, 1, "+++ b/" IMPL_H);
        write_file("patch", run.output);
        shell("git diff --exit-code");
        expect_last_line(abicheck("check-headers --fix"), 0, HEADERS_PASS);
        const char *fixed = tree_state();
        shell("git checkout -q . && git apply patch # %s", styles[i]);
        cr_expect_str_eq(tree_state(), fixed);
    }
    expect_run(abicheck("check-headers --fix --dry-run"), 0, NULL);
}
