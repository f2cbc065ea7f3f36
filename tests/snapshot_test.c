/* The snapshot format, and committed snapshots as a gate. */
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <string.h>

#define FROZEN ABICHECK_SOURCE_DIR "/tests/formats/snapshot-v1.abi"

/* What tests/formats/snapshot-v1.abi was made from. */
static void begin(void)
{
    scratch_begin();
    write_file("api.h", "#define LIB_FLAG (1 << 4)\n"
                        "#define LIB_NAME \"box\"\n"
                        "typedef struct handle *handle_t;\n"
                        "enum mode { OFF = -1, ON = 1 };\n"
                        "enum unreached { SPARE = 7 };\n"
                        "struct box {\n"
                        "    unsigned seen : 3, kept : 9;\n"
                        "    short depth;\n"
                        "    union { float ratio; unsigned long long bits; };\n"
                        "    const struct box *next;\n"
                        "    char name[];\n"
                        "};\n"
                        "typedef int (*visit_fn)(struct box *, ...);\n"
                        "extern const int lib_table[4];\n"
                        "extern __thread int lib_error;\n"
                        "long lib_walk(handle_t handle, enum mode mode, visit_fn visit);\n");
    write_file("lib.c", "#include \"api.h\"\n"
                        "struct handle { int secret; };\n"
                        "const int lib_table[4] = {1};\n"
                        "__thread int lib_error;\n"
                        "long lib_walk(handle_t h, enum mode m, visit_fn v) { return h->secret; }\n"
                        "__attribute__((weak)) void lib_extra(void) {}\n");
    write_file("versions", "LIB_1 { global: lib_*; local: *; };\n");
}

TestSuite(snapshot, .init = begin, .fini = scratch_end);

#define X86_64 "clang -g --target=x86_64-linux-gnu -fuse-ld=lld"

static void build(const char *compiler)
{
    shell("%s -fPIC -shared -nostdlib -Wl,-soname,libbox.so.1,--version-script=versions "
          "\"$PWD/lib.c\" -o lib.so",
          compiler);
}

static char *record(const char *compiler, const char *headers, const char *path)
{
    build(compiler);
    expect_run(abicheck("snapshot lib.so %s -o %s", headers, path), 0, NULL);
    return read_file(path);
}

Test(snapshot, every_compiler_gives_the_same_bytes)
{
    static const char *const compilers[] = {"clang -g", "gcc -gdwarf-4 -O2",
                                            "clang -gdwarf-4 -O2 -fuse-ld=lld"};
    static const char *const headers[] = {"--header api.h", ""};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        const char *first = record("gcc -g", headers[i], "a.abi");
        for (size_t j = 0; j < COUNT_OF(compilers); j++)
            cr_expect_str_eq(record(compilers[j], headers[i], "b.abi"), first, "%s:\n%s",
                             compilers[j], run_shell("diff a.abi b.abi").output);
    }
}

Test(snapshot, holds_no_path_and_nothing_private)
{
    const char *text = record("gcc -g", "--header \"$PWD/api.h\"", "a.abi");
    static const char *const unwanted[] = {"/", "api.h", "lib.c", "lib.so", "secret"};
    for (size_t i = 0; i < COUNT_OF(unwanted); i++)
        cr_expect(!strstr(text, unwanted[i]), "%s in:\n%s", unwanted[i], text);
}

Test(snapshot, one_changed_field_changes_one_line)
{
    record("gcc -g", "--header api.h", "a.abi");
    replace_in_file("api.h", "short depth", "unsigned short depth");
    record("gcc -g", "--header api.h", "b.abi");
    cr_expect_str_eq(run_shell("diff a.abi b.abi | grep -c '^[<>]'").output, "2\n");
}

Test(snapshot, a_new_nameless_type_renumbers_nothing)
{
    record("gcc -g", "--header api.h", "a.abi");
    replace_in_file("api.h", "enum mode {", "struct added { union { int a; }; };\nenum mode {");
    record("gcc -g", "--header api.h", "b.abi");
    Run run = run_shell("diff a.abi b.abi");
    expect_run(run, 1, "> struct added");
    expect_absent(run, "\n<");
}

Test(snapshot, records_what_was_undetermined)
{
    cr_expect(strstr(record("gcc -s", "", "a.abi"), "lib_walk@@LIB_1 undetermined=stripped"));
    build("gcc -g");
    expect_run(abicheck("diff a.abi lib.so --require-debug-info"), 1, "stripped");
}

/* Users commit these files. Never regenerate the sample: a new format gets a new one. */
Test(snapshot, version_1_is_still_read_and_written)
{
    cr_expect_str_eq(record(X86_64, "--header api.h", "a.abi"), read_file(FROZEN));
    expect_last_line(abicheck("diff '%s' lib.so --new-header api.h", FROZEN), 0,
                     "abi diff: UNCHANGED");
    replace_in_file("api.h", "kept : 9", "kept : 8");
    build(X86_64);
    expect_run(abicheck("diff '%s' lib.so --new-header api.h", FROZEN), 1, "kept");
}

Test(snapshot, survives_a_checkout_with_crlf)
{
    shell("sed 's/$/\\r/' '%s' >crlf.abi", FROZEN);
    expect_last_line(abicheck("diff '%s' crlf.abi", FROZEN), 0, "abi diff: UNCHANGED");
}

Test(snapshot, a_file_cut_at_any_line_is_refused)
{
    const char *text = read_file(FROZEN);
    for (const char *end = strchr(text, '\n'); end[1]; end = strchr(end + 1, '\n')) {
        write_bytes("cut.abi", text, (size_t)(end + 1 - text));
        expect_run(abicheck("diff cut.abi '%s'", FROZEN), 2, "cut.abi");
    }
}

Test(snapshot, a_newer_or_damaged_file_is_refused_with_its_line)
{
    static const struct {
        const char *old, *new, *message;
    } rows[] = {
        {"snapshot 1", "snapshot 2", "version 2"},
        {"target x86_64", "target abacus", "bad.abi:2"},
        {"soname", "<<<<<<< HEAD\nsoname", "bad.abi:4"},
        {"size=16", "size=many", "many"},
        {"handle_t: struct handle *", "handle_t: handle_t", "bad.abi:"},
        {"struct handle opaque\n", "", "bad.abi:"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_file("bad.abi", read_file(FROZEN));
        replace_in_file("bad.abi", rows[i].old, rows[i].new);
        expect_run(abicheck("diff bad.abi '%s' # row %zu", FROZEN, i), 2, rows[i].message);
    }
}

Test(snapshot, a_failed_run_leaves_the_old_file)
{
    write_file("a.abi", "old\n");
    append_file("api.h", "int broken(;\n");
    expect_run(abicheck("snapshot --header api.h -o a.abi"), 2, "api.h");
    cr_expect_str_eq(read_file("a.abi"), "old\n");
}

static void commit_snapshot(void)
{
    record("gcc -g", "--header api.h", "lib.abi");
    write_file("abicheck.yaml", "version: 1\nartifacts:\n"
                                "  - {role: public_header, path: api.h}\n"
                                "  - {role: snapshot, path: lib.abi}\n");
}

Test(snapshot, check_holds_the_library_to_a_committed_one)
{
    commit_snapshot();
    expect_run(abicheck("check lib.so"), 0, "lib.abi");
    replace_in_file("api.h", "ON = 1", "ON = 2");
    build("gcc -g");
    expect_run(abicheck("check lib.so"), 1, "ON");
}

Test(snapshot, check_headers_holds_the_headers_to_it_with_no_build)
{
    commit_snapshot();
    shell("rm lib.so");
    expect_run(abicheck("check-headers"), 0, "lib.abi");
    append_file("api.h", "void lib_added(void);\n");
    expect_run(abicheck("check-headers"), 0, "lib_added");
    replace_in_file("api.h", "(1 << 4)", "(1 << 5)");
    expect_run(abicheck("check-headers"), 1, "LIB_FLAG");
}
