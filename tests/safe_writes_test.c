/* A failed write is never exit 0, leaves the old file whole, and stays inside the tree. */
#include "support/tree.h"

#include <criterion/criterion.h>

#define IDS ROOT "/test/public_abi/solver_ids.baseline"

static void begin(void)
{
    scratch_begin();
    write_tree(TREE_B);
    write_file(ROOT "/src/solver.cpp", "void f() { int id = 0; Register(++id, A{}); }\n");
    write_file(IDS, "abicheck-ids 1\nend\n");
    build_plain("");
}

TestSuite(safe_writes, .init = begin, .fini = scratch_end);

Test(safe_writes, a_full_device_is_an_error)
{
    static const char *const commands[] = {
        "check-headers > /dev/full",
        "check-headers --format json > /dev/full",
        "check-headers --report junit:/dev/full",
        "dump-symbols " PLAIN_LIB " > /dev/full",
        "dump-symbols " PLAIN_LIB " -o /dev/full",
        "--help > /dev/full",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        expect_run(abicheck("%s", commands[i]), 2, "No space left");
}

Test(safe_writes, a_closed_pipe_or_stream_is_an_error_and_not_a_signal)
{
    /* The FIFO's only reader is closed before the tool starts, so there is no race. */
    shell("mkfifo pipe");
    expect_run(run_shell("exec 3<>pipe 4>pipe 3<&- && \"$ABICHECK\" check-headers >&4"), 2,
               "Broken pipe");
    expect_run(abicheck("check-headers >&-"), 2, "ERROR: ");
}

Test(safe_writes, a_missing_folder_is_an_error)
{
    expect_run(abicheck("check-headers --report json:nowhere/r.json"), 2, "nowhere/r.json");
    expect_run(abicheck("dump " PLAIN_LIB " nowhere/out"), 2, "nowhere/out");
}

/* Each of these has something to write to its file. */
static const struct {
    const char *arguments, *path;
} updates[] = {
    {"check-headers --fix", IMPL_H},
    {"check-ids --update", IDS},
    {"check " PLAIN_LIB " --update", BASELINE},
};

static void make_stale(void)
{
    replace_in_file(IMPL_H, SCALE_IMPL, "");
    replace_in_file(BASELINE, "miopenScale\n", "");
}

static void expect_kept_when_too_large(const char *arguments, const char *path)
{
    const char *before = read_file(path);
    /* The limit holds for files only, so the output goes through a pipe. */
    Run run = run_shell("(ulimit -f 0; \"$ABICHECK\" %s 2>&1; echo \"exit $?\") | cat", arguments);
    expect_last_line(run, 0, "exit 2");
    expect_run(run, 0, "File too large");
    cr_expect_str_eq(read_file(path), before);
    cr_expect_str_empty(run_shell("find . -name '.?*'").output, "a temporary file was left");
}

Test(safe_writes, the_old_file_survives_a_write_that_fails)
{
    make_stale();
    for (size_t i = 0; i < COUNT_OF(updates); i++)
        expect_kept_when_too_large(updates[i].arguments, updates[i].path);
    write_file("old", "old\n");
    expect_kept_when_too_large("dump-symbols " PLAIN_LIB " -o old", "old");
    expect_kept_when_too_large("check-headers --report json:old", "old");
}

Test(safe_writes, a_symlink_does_not_lead_a_write_out_of_the_tree)
{
    make_stale();
    shell("mkdir repo && mv projects dnn-providers plain repo");
    for (size_t i = 0; i < COUNT_OF(updates); i++) {
        const char *path = updates[i].path;
        shell("mv repo/%s outside%zu && ln -s \"$PWD/outside%zu\" repo/%s", path, i, i, path);
        const char *before = read_file(formatted("outside%zu", i));
        expect_run(run_shell("cd repo && \"$ABICHECK\" %s", updates[i].arguments), 2, "outside");
        cr_expect_str_eq(read_file(formatted("outside%zu", i)), before);
    }
    shell("rm outside1");
    expect_run(run_shell("cd repo && \"$ABICHECK\" check-ids --update"), 2, NULL);
    shell("test ! -e outside1");
}

Test(safe_writes, a_manifest_does_not_lead_a_write_out_of_the_tree)
{
    static const char *const manifests[] = {
        "ids: [{name: a, path: list.cpp, counter: id, baseline: ../escaped}]",
        "ids: [{name: a, path: list.cpp, counter: id, baseline: up/escaped}]",
        "source_root: ..\nids: [{name: a, path: repo/list.cpp, counter: id, baseline: escaped}]",
        "source_root: up\nids: [{name: a, path: repo/list.cpp, counter: id, baseline: escaped}]",
    };
    shell("mkdir repo && cp " ROOT "/src/solver.cpp repo/list.cpp && ln -s .. repo/up");
    for (size_t i = 0; i < COUNT_OF(manifests); i++) {
        write_file("repo/abicheck.yaml", formatted("version: 1\n%s\n", manifests[i]));
        expect_run(run_shell("cd repo && \"$ABICHECK\" check-ids --update # manifest %zu", i), 2,
                   "ERROR: ");
        shell("test ! -e escaped");
    }
}

Test(safe_writes, a_symlink_within_the_tree_is_written_through)
{
    shell("mv " IDS " " ROOT "/ids && ln -s ../../ids " IDS);
    expect_run(abicheck("check-ids --update"), 0, NULL);
    shell("test -L " IDS " && grep -x '1 A' " ROOT "/ids");
}
