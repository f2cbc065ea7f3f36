/* Every way of storing debug info must pass a sound library and catch a drifted one. */
#include "support/scratch.h"

#include <criterion/criterion.h>

TestSuite(debug_info, .init = scratch_begin, .fini = scratch_end);

static const char header[] =
    "#include <stdbool.h>\n"
    "#include <stddef.h>\n"
    "#ifdef __cplusplus\n"
    "extern \"C\" {\n"
    "#endif\n"
    "typedef struct handle *handle_t;\n"
    "enum unit { METRE = -1, INCH = 200 };\n"
    "struct point {\n"
    "    DRIFTING x;\n"
    "    unsigned seen : 3, kept : 9;\n"
    "    bool is_set;\n"
    "};\n"
    "typedef struct { struct point corners[2]; enum unit unit; wchar_t mark; } box_t;\n"
    "extern struct point lib_origin;\n"
    "long lib_area(handle_t handle, const box_t *box);\n"
    "int lib_walk(int (*visit)(const box_t *, size_t), ...);\n"
    "#ifdef __cplusplus\n"
    "}\n"
    "#endif\n";

/* The header says int. Compiling with float changes no size and no offset. */
static void write_sources(const char *member_type)
{
    write_file("api.h", header);
    replace_in_file("api.h", "DRIFTING", "int");
    write_file("built.h", header);
    replace_in_file("built.h", "DRIFTING", member_type);
    write_file(
        "a.c",
        "#include \"built.h\"\n"
        "struct handle { long scale; };\n"
        "struct point lib_origin = {1};\n"
        "long lib_area(handle_t h, const box_t *box) { return h->scale * box->corners[1].x; }\n");
    write_file("b.c",
               "#include \"built.h\"\n"
               "int lib_walk(int (*visit)(const box_t *, size_t), ...) { return visit(0, 1); }\n");
}

#define BUILD(compiler) compiler " -w -fPIC -shared -nostdlib a.c b.c -o lib.so"
#define SPLIT(compiler)                                                                            \
    compiler " -gsplit-dwarf -w -fPIC -c a.c b.c && gcc -shared -nostdlib a.o b.o -o lib.so"
#define SEPARATE "objcopy --only-keep-debug lib.so lib.dbg && strip lib.so"
#define LINKED SEPARATE " && objcopy --add-gnu-debuglink=lib.dbg lib.so"
#define SHARED_WITH_TWIN(options) " && cp lib.so twin.so && dwz " options " lib.so twin.so"

typedef struct Build {
    const char *command, *options;
} Build;

static Run check(const Build *build, const char *options)
{
    return abicheck("check lib.so --header api.h %s %s # %s", options,
                    build->options ? build->options : "", build->command);
}

static void expect_types_read(const Build *builds, size_t count)
{
    write_sources("int");
    shell(BUILD("gcc -g") " && \"$ABICHECK\" snapshot lib.so --header api.h -o plain.abi");
    const char *plain = read_file("plain.abi");
    for (const Build *build = builds; build < builds + count; build++) {
        scratch_clear();
        write_sources("int");
        shell("%s", build->command);
        Run run = check(build, "--require-debug-info");
        expect_run(run, 0, "types checked for 2 of 2 functions");
        expect_absent(run, "WARN");
        write_file("plain.abi", plain);
        expect_last_line(
            abicheck("diff plain.abi lib.so --new-header api.h --require-debug-info %s # %s",
                     build->options ? build->options : "", build->command),
            0, "abi diff: UNCHANGED");

        scratch_clear();
        write_sources("float");
        shell("%s", build->command);
        expect_run(check(build, ""), 1, "struct point");
    }
}

Test(debug_info, versions_of_dwarf)
{
    static const Build builds[] = {
        {BUILD("gcc -gdwarf-2 -gstrict-dwarf"), NULL},
        {BUILD("gcc -gdwarf-3"), NULL},
        {BUILD("gcc -gdwarf-4"), NULL},
        {BUILD("gcc -gdwarf-5 -g3"), NULL},
        {BUILD("gcc -gdwarf-5 -g -gdwarf64"), NULL},
        {BUILD("clang -gdwarf-2"), NULL},
        {BUILD("clang -gdwarf-3"), NULL},
        {BUILD("clang -gdwarf-4"), NULL},
        {BUILD("clang -gdwarf-5"), NULL},
    };
    expect_types_read(builds, COUNT_OF(builds));
}

Test(debug_info, languages_and_optimisation)
{
    static const Build builds[] = {
        {BUILD("g++ -g"), NULL},
        {BUILD("clang++ -g -O2"), NULL},
        {BUILD("gcc -g -O3 -ffunction-sections"), NULL},
        {BUILD("clang -g -Os -ffunction-sections -fuse-ld=lld"), NULL},
        {BUILD("gcc -g -O2 -flto"), NULL},
        {BUILD("clang -g -O2 -flto -fuse-ld=lld"), NULL},
        {BUILD("clang++ -g -O2 -flto=thin -fuse-ld=lld"), NULL},
    };
    expect_types_read(builds, COUNT_OF(builds));
}

Test(debug_info, type_units)
{
    static const Build builds[] = {
        {BUILD("gcc -gdwarf-4 -fdebug-types-section"), NULL},
        {BUILD("g++ -gdwarf-5 -fdebug-types-section"), NULL},
        {BUILD("clang++ -gdwarf-4 -fdebug-types-section"), NULL},
        {BUILD("clang++ -gdwarf-5 -fdebug-types-section"), NULL},
    };
    expect_types_read(builds, COUNT_OF(builds));
}

Test(debug_info, zlib_sections)
{
    static const Build builds[] = {
        {BUILD("gcc -g -gz=zlib"), NULL},
        {BUILD("gcc -g -Wl,--compress-debug-sections=zlib-gnu"), NULL},
    };
    expect_types_read(builds, COUNT_OF(builds));
}

Test(debug_info, zstd_sections)
{
    static const Build build = {BUILD("gcc -g") " && objcopy --compress-debug-sections=zstd lib.so",
                                NULL};
    write_sources("int");
    if (run_shell("%s", build.command).status != 0)
        cr_skip_test("this objcopy cannot write zstd");
    expect_types_read(&build, 1);
}

Test(debug_info, separate_files)
{
    static const Build builds[] = {
        {BUILD(
             "gcc -g -Wl,--build-id=0xabcdef0123456789") " && " SEPARATE
                                                         " && mkdir -p debug/.build-id/ab && mv "
                                                         "lib.dbg "
                                                         "debug/.build-id/ab/cdef0123456789.debug",
         "--debug-dir debug"},
        {BUILD("gcc -g") " && " LINKED, NULL},
        {BUILD("gcc -g -Wl,--build-id=none") " && " LINKED " && mkdir .debug && mv lib.dbg .debug",
         NULL},
        {BUILD("gcc -g -gz") " && " LINKED " && mkdir debug && mv lib.dbg debug",
         "--debug-dir debug"},
    };
    expect_types_read(builds, COUNT_OF(builds));
}

Test(debug_info, dwz)
{
    static const Build builds[] = {
        {BUILD("gcc -g") " && dwz lib.so", NULL},
        {BUILD("gcc -gdwarf-4") SHARED_WITH_TWIN("-m common.debug"), NULL},
        {BUILD("gcc -gdwarf-5") SHARED_WITH_TWIN(
             "-m common.debug -M /usr/lib/debug/.dwz/common.debug") " && mkdir -p debug/.dwz && mv "
                                                                    "common.debug debug/.dwz",
         "--debug-dir debug"},
    };
    expect_types_read(builds, COUNT_OF(builds));
}

Test(debug_info, split_dwarf)
{
    static const Build builds[] = {
        {SPLIT("gcc -gdwarf-4"), NULL},
        {SPLIT("gcc -gdwarf-5 -O2"), NULL},
        {SPLIT("clang -gdwarf-4"), NULL},
        {SPLIT("clang -gdwarf-5") " && mkdir debug && mv *.dwo debug", "--debug-dir debug"},
        {SPLIT("gcc -gdwarf-4") " && dwp a.dwo b.dwo -o lib.so.dwp && rm *.dwo", NULL},
        {SPLIT("clang -gdwarf-5") " && llvm-dwp a.dwo b.dwo -o lib.so.dwp && rm *.dwo", NULL},
    };
    expect_types_read(builds, COUNT_OF(builds));
}

Test(debug_info, missing_types_are_skipped_with_the_reason)
{
    static const struct {
        Build build;
        const char *reason;
    } rows[] = {
        {{BUILD("gcc -g") " && strip lib.so", NULL}, "stripped"},
        {{BUILD("gcc -g1"), NULL}, "-g1"},
        {{BUILD("clang -gline-tables-only"), NULL}, "-g1"},
        {{BUILD("gcc -g") " && " LINKED " && rm lib.dbg", NULL}, "lib.dbg"},
        {{BUILD("gcc -g") " && " LINKED
                          " && " BUILD("gcc -g -O2") ".other && mv lib.so.other lib.dbg",
          NULL},
         "lib.dbg"},
        {{BUILD("gcc -g") SHARED_WITH_TWIN("-m common.debug") " && rm common.debug", NULL},
         "common.debug"},
        {{SPLIT("gcc -g") " && rm *.dwo", NULL}, ".dwo"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        scratch_clear();
        write_sources("float");
        shell("%s", rows[i].build.command);
        Run run = check(&rows[i].build, "");
        expect_run(run, 0, "SKIP: types checked for 0 of 2 functions");
        expect_run(run, 0, rows[i].reason);
        expect_run(check(&rows[i].build, "--require-debug-info"), 1, rows[i].reason);
    }
}

Test(debug_info, coverage_counts_each_unit)
{
    write_sources("int");
    shell("gcc -g -fPIC -c a.c && gcc -fPIC -c b.c && gcc -shared -nostdlib a.o b.o -o lib.so");
    Run run = abicheck("check lib.so --header api.h");
    expect_run(run, 0, "SKIP: types checked for 1 of 2 functions");
    expect_run(run, 0, "lib_walk");
}

Test(debug_info, a_finding_gives_both_lines_the_path_and_the_reach)
{
    write_sources("float");
    shell(BUILD("gcc -g"));
    Run run = abicheck("check lib.so --header api.h");
    static const char *const parts[] = {"api.h:9",    "built.h:9",    "float",
                                        "lib_origin", "struct point", "3 functions"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        expect_run(run, 1, parts[i]);
    expect_run(run_shell("\"$ABICHECK\" check lib.so --header api.h | grep -c 'api.h:9'"), 0,
               "1\n");
}

/* Each source defines `int lib_f(T)` in a way that makes its debug entry hard to find. */
Test(debug_info, symbols_are_matched_to_their_code)
{
    static const struct {
        const char *compiler, *source;
    } rows[] = {
        {"gcc", "static int real(T a) { return a; }\n"
                "int lib_f(T) __attribute__((alias(\"real\")));"},
        {"clang", "static int real(T a) { return a; }\n"
                  "int lib_f(T) __attribute__((weak, alias(\"real\")));"},
        {"gcc", "int real(T a) __asm__(\"lib_f\"); int real(T a) { return a; }"},
        {"gcc -Wl,--version-script=versions",
         "__attribute__((symver(\"lib_f@V1\"))) int first(char *a) { return *a; }\n"
         "__attribute__((symver(\"lib_f@@V2\"))) int second(T a) { return a; }"},
        {"gcc", "static int real(T a) { return a; }\n"
                "static int (*pick(void))(T) { return real; }\n"
                "int lib_f(T) __attribute__((ifunc(\"pick\")));"},
        {"gcc -O2",
         "__attribute__((target_clones(\"avx2\", \"default\"))) int lib_f(T a) { return a * 3; }"},
        {"gcc -O2", "int twin(T a) { return a * a + 7; } int lib_f(T a) { return a * a + 7; }"},
        {"clang -O2 -ffunction-sections -fuse-ld=lld -Wl,--icf=all,-Bsymbolic",
         "int before(char *a) { return 7; } int lib_f(T a) { return 7; } int after(void) { return "
         "7; }"},
        {"gcc -O2", "void die(int) __attribute__((cold, noreturn)); int work(int);\n"
                    "int lib_f(T a) { if (work(a) < 0) die(work(2)); return work(3) + a; }"},
        {"gcc -O2 -fno-semantic-interposition",
         "int lib_f(T a) { return a + 1; } int inliner(void) { return lib_f(2); }"},
        {"g++", "namespace inner { extern \"C\" int lib_f(T a) { return a; } }"},
    };
    write_file("api.h", "int lib_f(int);\n");
    write_file("versions", "V1 { global: lib_f; local: *; }; V2 { global: lib_f; } V1;\n");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_file("a.c", rows[i].source);
        shell("for type in int double; do %s -g -w -fPIC -shared -nostdlib -DT=$type a.c -o "
              "$type.so || exit; done",
              rows[i].compiler);
        expect_run(abicheck("check int.so --header api.h --require-debug-info # row %zu", i), 0,
                   "types checked for 1 of 1");
        expect_run(abicheck("check double.so --header api.h # row %zu", i), 1, "double");
    }
}

Test(debug_info, a_stub_is_held_against_its_private_function)
{
    write_file("abicheck.yaml",
               "version: 1\n"
               "names: {public: [lib_*], private_suffix: _impl}\n"
               "library: {soname: libstub.so.1}\n"
               "wrapper: {private_library: libreal}\n"
               "artifacts: [{role: public_header, path: api.h}, {role: baseline, path: names}]\n");
    write_file("names", "lib_seek\n");
    write_file("api.h", "int lib_seek(int to);\n");
    write_file("stub.c",
               "int lib_seek_impl(int); int lib_seek(int to) { return lib_seek_impl(to); }\n");
    write_file("real.c", "int lib_seek_impl(T to) { return to > 0; }\n");
    static const char build[] =
        "gcc -fPIC -shared -nostdlib -Wl,-soname,libreal.so.1 real.c -o libreal.so.1";
    static const char command[] = "check-wrapper libstub.so.1 --private-lib libreal.so.1";
    shell("%s -g -DT=int", build);
    shell("gcc -g -fPIC -shared -nostdlib -Wl,-soname,libstub.so.1 stub.c libreal.so.1 -o "
          "libstub.so.1");
    expect_run(abicheck("%s --require-debug-info", command), 0,
               "types checked for 1 of 1 private functions");
    shell("%s -g -DT=long", build);
    expect_run(abicheck("%s", command), 1, "real.c:1");
    shell("%s -DT=long", build);
    expect_run(abicheck("%s", command), 0, "SKIP: types checked for 0 of 1 private functions");
    expect_run(abicheck("%s --require-debug-info", command), 1, "stripped");
}

Test(debug_info, init_accepts_the_faults_of_today_and_no_later_one)
{
    write_file("api.h", "int wrong(long);\nint absent(void);\n");
    write_file("a.c", "int wrong(short x) { return x; }\n");
    write_file("b.c", "void stray(void) {}\n");
    shell(BUILD("gcc -g"));
    expect_run(abicheck("check lib.so --header api.h"), 1, "wrong");
    expect_run(abicheck("init lib.so --header api.h -DUNUSED=1"), 0, "abicheck.yaml");
    expect_run(abicheck("check lib.so"), 0, "waived");
    append_file("api.h", "int later(void);\n");
    expect_run(abicheck("check lib.so"), 1, "later");
}

Test(debug_info, init_gates_a_library_and_overwrites_nothing)
{
    write_sources("int");
    shell(BUILD("gcc -g -Wl,-soname,lib.so.1"));
    expect_run(abicheck("init lib.so --header api.h"), 0, "abicheck.yaml");
    expect_run(run_shell("grep -c '^ *#' abicheck.yaml"), 0, NULL);
    expect_run(abicheck("check lib.so --require-debug-info"), 0,
               "types checked for 2 of 2 functions");
    expect_run(abicheck("check-headers"), 0, NULL);

    append_file("abicheck.yaml", "# edited\n");
    const char *manifest = read_file("abicheck.yaml");
    expect_run(abicheck("init lib.so --header api.h"), 2, "abicheck.yaml");
    cr_expect_str_eq(read_file("abicheck.yaml"), manifest);

    write_sources("float");
    shell(BUILD("gcc -g -Wl,-soname,lib.so.1"));
    expect_run(abicheck("check lib.so"), 1, "struct point");
    write_sources("int");
    write_file("b.c", "");
    shell(BUILD("gcc -g -Wl,-soname,lib.so.1"));
    expect_run(abicheck("check lib.so"), 1, "lib_walk");
}
