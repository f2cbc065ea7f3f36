/* `check-wrapper`: a wrapper against its lists and its private library, and finding the two. */
#include "support/tree.h"

#include <criterion/criterion.h>

#define PASS "wrapper public-abi symbol check: PASS"
#define LISTS " --baseline " BASELINE " --excluded " EXCLUDED " --wrapper-only " WRAPPER_ONLY

TestSuite(check_wrapper, .init = scratch_begin, .fini = scratch_end);

static void build_pair(TreeLayout layout)
{
    write_tree(layout);
    build_private("");
    build_wrapper("");
}

static Run check(const char *flags)
{
    return abicheck("check-wrapper " WRAPPER_LIB LISTS " --private-lib " PRIVATE_LIB
                    " --public-header " PUBLIC_H " %s",
                    flags);
}

Test(check_wrapper, each_layout_passes_with_the_flags_of_its_time)
{
    static const char *const lists[] = {
        [TREE_A] = "--baseline " BASELINE " --excluded " EXCLUDED,
        [TREE_B] = LISTS,
        [TREE_C] = LISTS,
        [TREE_D2] = "--baseline " BASELINE " --wrapper-only " WRAPPER_ONLY,
    };
    for (TreeLayout layout = TREE_A; layout <= TREE_D2; layout++) {
        build_pair(layout);
        expect_last_line(abicheck("check-wrapper " WRAPPER_LIB " %s --private-lib " PRIVATE_LIB
                                  " --public-header " PUBLIC_H,
                                  lists[layout]),
                         0, PASS);
        expect_last_line(abicheck("check-wrapper --lib-dir lib # layout %d", (int)layout), 0, PASS);
    }
}

Test(check_wrapper, the_private_library_is_optional_and_its_absence_is_said)
{
    build_pair(TREE_B);
    shell("rm " PRIVATE_LIB);
    Run run = abicheck("check-wrapper " WRAPPER_LIB LISTS);
    expect_last_line(run, 0, PASS);
    expect_run(run, 0, "SKIP: ");
}

Test(check_wrapper, lists_and_header)
{
    static const struct {
        Edit edit;
        const char *rule, *text;
    } faults[] = {
        {{EXCLUDED, NULL, "miopenStale\n"}, "excluded-list", "miopenStale"},
        {{EXCLUDED, NULL, "miopenScale\n"},
         "baseline-exports",
         "+ unexpected in build: miopenScale"},
        {{EXCLUDED, DATA_RANGE, ""}, "baseline-exports", "- missing from build: " DATA_RANGE},
        {{BASELINE, NULL, "miopenPeekError\n"}, "wrapper-only-public", "miopenPeekError"},
        {{WRAPPER_ONLY, NULL, "miopenAbsent\n"},
         "baseline-exports",
         "- missing from build: miopenAbsent"},
        {{WRAPPER_ONLY, "miopenPeekError", ""},
         "baseline-exports",
         "+ unexpected in build: miopenPeekError"},
        {{PUBLIC_H, NULL, "/* See " DATA_RANGE ". */\n"}, "excluded-list", DATA_RANGE},
        {{PUBLIC_H, SCALE_PUBLIC,
          SCALE_PUBLIC "MIOPEN_EXPORT miopenStatus_t miopenPeekError(miopenStatus_t*);\n"},
         "wrapper-only-public",
         "miopenPeekError"},
    };
    build_pair(TREE_B);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const char *original = read_file(faults[i].edit.path);
        apply_edits((Edit[MOST_EDITS]){faults[i].edit});
        Run run = check("");
        expect_failure(run, faults[i].rule, faults[i].text);
        expect_last_line(run, 1, "wrapper public-abi symbol check: FAIL");
        write_file(faults[i].edit.path, original);
    }
    append_file(PUBLIC_H, "/* See miopenPeekError, and " DATA_RANGE "s. */\n");
    expect_last_line(check(""), 0, PASS);
}

Test(check_wrapper, faults_of_the_wrapper)
{
    build_pair(TREE_B);
    build_library("libhipdnn_backend.so", "", "");
    build_wrapper(
        "-Wl,-soname,libMIOpen.so.7 libhipdnn_backend.so -Wl,--defsym=miopenLeak_impl=miopenScale");
    Run run = check("");
    expect_failure(run, "soname", "libMIOpen.so.7");
    expect_failure(run, "forbidden-needed", "libhipdnn_backend.so");
    expect_failure(run, "private-export", "miopenLeak_impl");
}

Test(check_wrapper, a_plain_build_is_no_wrapper)
{
    write_tree(TREE_D2);
    build_plain("");
    expect_failure(abicheck("check-wrapper " PLAIN_LIB), "wrapper-needs-private",
                   "libMIOpen_private");
}

Test(check_wrapper, the_needed_list_is_checked_when_given)
{
    build_pair(TREE_B);
    write_file("needed", "libMIOpen_private.so.1\n");
    expect_last_line(check("--needed-baseline needed"), 0, PASS);
    append_file("needed", "libm.so.6\n");
    expect_failure(check("--needed-baseline needed"), "needed-baseline", "libm.so.6");
    expect_failure(abicheck("check-wrapper --lib-dir lib --needed-baseline needed"),
                   "needed-baseline", "libm.so.6");
}

Test(check_wrapper, all_three_majors_must_agree)
{
    build_pair(TREE_B);
    build_private("-Wl,-soname,libMIOpen_private.so.1.5");
    expect_last_line(check(""), 0, PASS);

    build_private("-Wl,-soname,libMIOpen_private.so.10");
    Run run = check("");
    expect_failure(run, "co-version", "libMIOpen_private.so.10");
    expect_run(run, 1, "libMIOpen.so.1");
    expect_run(run, 1, "needs libMIOpen_private.so.1");

    build_wrapper("");
    build_private("");
    expect_failure(check(""), "co-version", "needs libMIOpen_private.so.10");

    build_private("-Wl,-soname,libMIOpen_private.so");
    build_wrapper("-Wl,-soname,libMIOpen.so");
    expect_failure(check(""), "co-version", "libMIOpen_private.so");
}

Test(check_wrapper, faults_of_the_private_library)
{
    build_pair(TREE_B);
    append_file(API, "extern \"C\" void miopenUnrenamed() {}\n");
    build_private("");
    expect_last_line(check(""), 0, PASS);

    append_file(API, "extern \"C\" void miopenUnwrapped_impl() {}\n");
    replace_in_file(API, SCALE_DEFINITION, "");
    build_private("-D" DATA_RANGE "=other");
    Run run = check("");
    expect_failure(run, "wrapper-superset", "miopenUnwrapped ");
    expect_failure(run, "wrapper-imports", "miopenScale_impl");
    expect_failure(run, "excluded-list", DATA_RANGE);
}

Test(check_wrapper, a_private_library_with_no_private_name_is_an_error)
{
    build_pair(TREE_B);
    build_library(PRIVATE_LIB, "void miopenCreate(void) {}", "-Wl,-soname,libMIOpen_private.so.1");
    Run run = check("");
    expect_run(run, 2, PRIVATE_LIB);
    expect_absent(run, "symbol check:");
}

Test(check_wrapper, lib_dir_names_the_pair_and_counts_no_symlink)
{
    build_pair(TREE_B);
    shell("cd lib && ln -s libMIOpen.so.1.0 libMIOpen.so.1 && ln -s libMIOpen_private.so.1.0 "
          "libMIOpen_private.so.1");
    Run run = abicheck("check-wrapper --lib-dir lib" LISTS " --public-header " PUBLIC_H);
    expect_run(run, 0, "libraries under test: " WRAPPER_LIB ", " PRIVATE_LIB "\n");
    expect_last_line(run, 0, PASS);
    append_file(BASELINE, "miopenAbsent\n");
    expect_run(abicheck("check-wrapper --lib-dir lib" LISTS), 1, "miopenAbsent");
}

Test(check_wrapper, an_unclear_pair_fails_before_any_rule)
{
    build_pair(TREE_B);
    shell("cp " WRAPPER_LIB " lib/libMIOpen.so.0.9");
    expect_failure(abicheck("check-wrapper --lib-dir lib"), "FAIL: ", "libMIOpen.so.0.9");
    shell("rm lib/libMIOpen.so.0.9 " PRIVATE_LIB);
    Run run = abicheck("check-wrapper --lib-dir lib");
    expect_failure(run, "FAIL: ", "no libMIOpen_private.so.* found under lib");
    expect_absent(run, "PASS");
    expect_failure(abicheck("check-wrapper --lib-dir nowhere"),
                   "FAIL: ", "no libMIOpen.so.* found under nowhere");
}

/* As packaged: the tool and the lists in a folder under bin, the libraries under lib*. */
Test(check_wrapper, an_installed_copy_finds_the_libraries_and_lists_near_itself)
{
    build_pair(TREE_B);
    shell("mkdir -p bin/tests && cp \"$ABICHECK\" " ROOT
          "/test/public_abi/* bin/tests && rm -r projects dnn-providers");
    expect_last_line(run_shell("cd / && \"$OLDPWD\"/bin/tests/abicheck check-wrapper"), 0, PASS);
    shell("mkdir lib64 && mv " PRIVATE_LIB " lib64");
    expect_failure(run_shell("bin/tests/abicheck check-wrapper"), "FAIL: ", "lib64");
}
