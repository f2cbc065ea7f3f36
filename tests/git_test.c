/* A sparse checkout: what is not on disk is read from HEAD. */
#include "support/tree.h"

#include <criterion/criterion.h>

TestSuite(git, .init = scratch_begin, .fini = scratch_end);

/* The provider's mirror is committed with a fault, so a failure proves that it was read. */
static void commit_drift_and_drop_provider(void)
{
    write_tree(TREE_B);
    replace_in_file(MIRROR, SCALE_RENAME, "");
    commit_all();
    shell("git sparse-checkout set projects && test ! -e dnn-providers");
}

Test(git, a_file_outside_the_sparse_set_is_read_from_head)
{
    commit_drift_and_drop_provider();
    Run run = abicheck("check-headers");
    expect_failure(run, "provider-renames", "miopenScale");
    expect_run(run, 1, "NOTE: " MIRROR " is not checked out; reading it from HEAD\n");
}

Test(git, the_whole_project_and_its_layout_can_come_from_head)
{
    for (TreeLayout layout = TREE_A; layout <= TREE_D2; layout++) {
        write_tree(layout);
        commit_all();
        shell("git sparse-checkout set dnn-providers && test ! -e projects");
        Run run = abicheck("check-headers --require-provider # layout %d", (int)layout);
        expect_last_line(run, 0, HEADERS_PASS);
        expect_absent(run, "SKIP:");
    }
}

Test(git, the_disk_wins)
{
    write_tree(TREE_B);
    commit_all();
    replace_in_file(MIRROR, SCALE_RENAME, "");
    Run run = abicheck("check-headers");
    expect_failure(run, "provider-renames", "miopenScale");
    expect_absent(run, "from HEAD");
}

Test(git, an_explicit_path_never_involves_git)
{
    commit_drift_and_drop_provider();
    expect_run(abicheck("check-headers --provider-rename " MIRROR), 2, MIRROR);
}

Test(git, a_hooks_git_variables_are_dropped)
{
    commit_drift_and_drop_provider();
    expect_failure(run_shell("GIT_DIR=none GIT_WORK_TREE=none GIT_OBJECT_DIRECTORY=none "
                             "\"$ABICHECK\" check-headers"),
                   "provider-renames", "miopenScale");
}

Test(git, a_linked_work_tree_reads_its_own_head)
{
    commit_drift_and_drop_provider();
    shell("git worktree add -q other && test ! -e other/dnn-providers");
    expect_failure(run_shell("cd other && \"$ABICHECK\" check-headers"), "provider-renames",
                   "miopenScale");
}

Test(git, a_tracked_file_that_git_cannot_read_is_a_broken_checkout)
{
    commit_drift_and_drop_provider();
    shell("rm -f .git/objects/$(git rev-parse HEAD:" MIRROR " | sed 's|..|&/|')");
    Run run = abicheck("check-headers");
    expect_run(run, 2, MIRROR);
    expect_run(run, 2, "fatal: ");
    expect_absent(run, "consistency check:");
}

Test(git, every_other_absence_is_a_skip_with_its_reason)
{
    write_tree(TREE_B);
    shell("rm " MIRROR);
    expect_run(abicheck("check-headers"), 0, "not in a git repository");
    shell("git init -q --template= .");
    expect_run(abicheck("check-headers"), 0, "git cannot list");
    commit_all();
    expect_run(abicheck("check-headers"), 0, "not tracked");

    commit_drift_and_drop_provider();
    expect_run(run_shell("PATH=/nonexistent \"$ABICHECK\" check-headers"), 0, "SKIP: ");
    expect_failure(run_shell("PATH=/nonexistent \"$ABICHECK\" check-headers --require-provider"),
                   "input-missing", "git");
}

Test(git, a_provider_outside_the_repository_is_a_skip)
{
    write_tree(TREE_B);
    shell("rm -r dnn-providers && cd " ROOT " && git init -q --template= .");
    expect_run(abicheck("check-headers"), 0, "SKIP: 2 of miopen-provider's");
}

Test(git, a_path_that_starts_with_a_dash_is_not_an_option)
{
    write_file("abicheck.yaml", "version: 1\nartifacts:\n"
                                "  - {role: public_header, path: api.h}\n"
                                "  - {role: baseline, path: --full-tree}\n");
    write_file("api.h", "int kept(void);\n");
    write_file("--full-tree", "kept\ngone\n");
    commit_all();
    shell("rm ./--full-tree");
    expect_failure(abicheck("check-headers"), "baseline-headers", "gone");
}
