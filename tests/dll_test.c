/* Windows DLLs, linked by lld, for every command that takes a library. */
#include "support/tree.h"

#include <criterion/criterion.h>
#include <stdint.h>
#include <string.h>

#define PAIR "check-wrapper bin/MIOpen.dll --private-lib bin/MIOpen_private.dll --baseline baseline"
#define PASS "wrapper public-abi symbol check: PASS"

typedef struct Machine {
    const char *triple, *name;
} Machine;

static const Machine machines[] = {{"x86_64", "x64"}, {"i686", "x86"}};
static const Machine *machine = machines;

static void begin(void)
{
    scratch_begin();
    write_file("baseline", "miopenScale\n");
    write_file("bin/.keep", "");
}

TestSuite(dll, .init = begin, .fini = scratch_end);

/* Leaves bin/NAME.dll and its import library NAME.lib. `version` may be NULL. */
static void build_dll(const char *name, const char *source, const char *version, const char *flags)
{
    write_file("dll.c",
               formatted("#define API __declspec(dllexport)\n"
                         "void *__stdcall __delayLoadHelper2(void *a, void *b) { return 0; }\n%s\n",
                         source));
    if (version) {
        /* Resources of named, lower and higher types surround the version. */
        write_file("dll.rc", formatted("1 NAMED { \"a\" }\n1 RCDATA { \"b\" }\n1 24 { \"c\" }\n"
                                       "1 VERSIONINFO FILEVERSION %s PRODUCTVERSION 9,9,9,9 {}\n",
                                       version));
        shell("llvm-rc -no-preprocess dll.rc");
    }
    shell("clang --target=%s-pc-windows-msvc -c dll.c -o dll.obj && "
          "lld-link -dll -noentry -nodefaultlib -safeseh:no -machine:%s -out:bin/%s.dll "
          "-implib:%s.lib dll.obj %s %s",
          machine->triple, machine->name, name, name, version ? "dll.res" : "", flags);
}

static void build_private_dll(const char *version)
{
    build_dll("MIOpen_private", "API int miopenScale_impl(void) { return 0; }", version, "");
}

static void build_wrapper_dll(const char *version, const char *flags)
{
    build_dll(
        "MIOpen",
        "int miopenScale_impl(void); API int miopenScale(void) { return miopenScale_impl(); }",
        version, flags);
}

static void build_pair(void)
{
    build_private_dll("3,5,1,0");
    build_wrapper_dll("3,5,1,0", "MIOpen_private.lib");
}

static void make_import_library(const char *dll, const char *exports)
{
    write_file("import.def", formatted("LIBRARY %s\nEXPORTS\n%s\n", dll, exports));
    shell("llvm-dlltool -m %s -d import.def -l import.lib",
          machine == machines ? "i386:x86-64" : "i386");
}

Test(dll, exports_are_named_code_and_forwarders)
{
    write_file("exports.def", "EXPORTS\nmiopenZ @1\nmiopenA @9\nmiopenNameless @5 "
                              "NONAME\nmiopenForwarded = other.target\n");
    for (machine = machines; machine < machines + COUNT_OF(machines); machine++) {
        build_dll("MIOpen",
                  "void miopenZ(void) {} void miopenA(void) {} void miopenNameless(void) {}\n"
                  "API int miopenData = 1; API const int miopenConstant = 1; API int miopenZeroed;",
                  NULL, "-def:exports.def");
        cr_expect_str_eq(abicheck("dump-symbols bin/MIOpen.dll").output,
                         "miopenA\nmiopenForwarded\nmiopenZ\n");
    }
}

Test(dll, check_reads_the_name_without_regard_to_case)
{
    build_dll("miopen", "API void miopenScale(void) {}", NULL, "");
    expect_last_line(abicheck("check bin/miopen.dll --baseline baseline"), 0,
                     "public-abi symbol check: PASS");
    expect_run(abicheck("check bin/miopen.dll --baseline baseline --needed-baseline baseline"), 2,
               "--needed-baseline");

    build_dll("Other", "API void miopenScale_impl(void) {}", NULL, "");
    shell("mv bin/Other.dll bin/MIOpen.dll");
    Run run = abicheck("check bin/MIOpen.dll --baseline baseline");
    expect_failure(run, "soname", "Other.dll");
    expect_failure(run, "baseline-exports", "- missing from build: miopenScale");
    expect_failure(run, "private-export", "miopenScale_impl");
}

Test(dll, types_are_undetermined)
{
    write_file("zap.h", "int zap(int n);\n");
    build_dll("zap", "API int zap(int n) { return n; }", NULL, "");
    expect_run(abicheck("check bin/zap.dll --header zap.h"), 0, "SKIP: ");
    expect_run(abicheck("check bin/zap.dll --header zap.h --require-debug-info"), 1, "FAIL: ");
}

Test(dll, imports_and_delay_imports_count_as_needed)
{
    for (machine = machines; machine < machines + COUNT_OF(machines); machine++) {
        build_pair();
        expect_last_line(abicheck(PAIR), 0, PASS);
        expect_failure(abicheck("check bin/MIOpen.dll --baseline baseline"), "private-needed",
                       "MIOpen_private.dll");
        build_wrapper_dll("3,5,1,0", "MIOpen_private.lib -delayload:MIOpen_private.dll");
        expect_last_line(abicheck(PAIR), 0, PASS);
        expect_run(abicheck("dump bin/MIOpen.dll out"), 0, "wrote");
        cr_expect_str_eq(read_file("out.soname"), "MIOpen.dll\n");
        cr_expect_str_eq(read_file("out.needed"), "MIOpen_private.dll\n");
    }
}

static uint32_t get32(const char *at)
{
    uint32_t value = 0;
    for (int i = 3; i >= 0; i--)
        value = value << 8 | (unsigned char)at[i];
    return value;
}

static void put32(char *at, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (char)(value >> (8 * i));
}

static char *first_section(char *image)
{
    char *header = image + get32(image + 0x3c);
    return header + 24 + (get32(header + 20) & 0xffff);
}

/* The image's bytes at a relative address. */
static char *at_address(char *image, uint32_t address)
{
    const char *section = first_section(image);
    while (address - get32(section + 12) >= get32(section + 16))
        section += 40;
    return image + get32(section + 20) + (address - get32(section + 12));
}

Test(dll, a_section_with_no_virtual_size_extends_over_its_raw_data)
{
    build_dll("MIOpen", "API void miopenScale(void) {}", NULL, "");
    size_t size = 0;
    char *image = read_bytes("bin/MIOpen.dll", &size);
    char *text = first_section(image);
    cr_assert_str_eq(text, ".text");
    put32(text + 8, 0);
    write_bytes("bin/MIOpen.dll", image, size);
    cr_expect_str_eq(abicheck("dump-symbols bin/MIOpen.dll").output, "miopenScale\n");
}

/* No linker still writes the old layout, so a new one is turned into it: the attribute is cleared
 * and the addresses become absolute. */
Test(dll, the_old_delay_import_layout_counts_too)
{
    enum { OPTIONAL_HEADER = 24, IMAGE_BASE = 28, DELAY_DIRECTORY = 96 + 13 * 8 };
    machine = &machines[1];
    build_private_dll(NULL);
    build_wrapper_dll(NULL, "MIOpen_private.lib -delayload:MIOpen_private.dll");
    size_t size = 0;
    char *image = read_bytes("bin/MIOpen.dll", &size);
    const char *optional = image + get32(image + 0x3c) + OPTIONAL_HEADER;
    uint32_t base = get32(optional + IMAGE_BASE);
    char *descriptor = at_address(image, get32(optional + DELAY_DIRECTORY));
    char *first_name = at_address(image, get32(descriptor + 16));
    put32(first_name, get32(first_name) + base);
    put32(descriptor, 0);
    for (size_t field = 4; field <= 16; field += 4)
        put32(descriptor + field, get32(descriptor + field) + base);
    write_bytes("bin/MIOpen.dll", image, size);

    build_dll("MIOpen_private", "API void miopenOther_impl(void) {}", NULL, "");
    Run run = abicheck(PAIR);
    expect_failure(run, "wrapper-imports", "miopenScale_impl");
    expect_absent(run, "wrapper-needs-private");
}

Test(dll, an_import_by_ordinal_has_no_name)
{
    write_file("abicheck.yaml", "version: 1\nextends: miopen\nimports: {forbid: ['*']}\n");
    for (machine = machines; machine < machines + COUNT_OF(machines); machine++) {
        make_import_library("MIOpen_private.dll", "miopenScale_impl @3 NONAME");
        build_wrapper_dll(NULL, "import.lib");
        expect_last_line(abicheck("check-wrapper bin/MIOpen.dll --baseline baseline"), 0, PASS);
        make_import_library("MIOpen_private.dll", "miopenScale_impl");
        build_wrapper_dll(NULL, "import.lib");
        expect_failure(abicheck("check-wrapper bin/MIOpen.dll --baseline baseline"),
                       "forbidden-import", "miopenScale_impl");
    }
}

Test(dll, file_versions_must_be_present_and_equal)
{
    build_pair();
    build_private_dll("3,5,1,65535");
    Run run = abicheck(PAIR);
    expect_failure(run, "co-version", "3.5.1.0");
    expect_run(run, 1, "3.5.1.65535");
    build_private_dll(NULL);
    expect_failure(abicheck(PAIR), "co-version", "FILEVERSION");
    build_wrapper_dll(NULL, "MIOpen_private.lib");
    expect_failure(abicheck(PAIR), "co-version", "FILEVERSION");
}

Test(dll, the_import_must_be_the_private_dlls_name)
{
    build_private_dll("1,0,0,0");
    make_import_library("miopen_PRIVATE.DLL", "miopenScale_impl");
    build_wrapper_dll("1,0,0,0", "import.lib");
    expect_last_line(abicheck(PAIR), 0, PASS);
    make_import_library("MIOpen_private2.dll", "miopenScale_impl");
    build_wrapper_dll("1,0,0,0", "import.lib");
    expect_failure(abicheck(PAIR), "co-version", "MIOpen_private2.dll");
    make_import_library("HIPDNN_Backend.dll", "miopenScale_impl");
    build_wrapper_dll("1,0,0,0", "import.lib");
    Run run = abicheck(PAIR);
    expect_failure(run, "forbidden-needed", "HIPDNN_Backend.dll");
    expect_failure(run, "wrapper-needs-private", "MIOpen_private");
}

Test(dll, formats_do_not_mix)
{
    build_pair();
    build_library("private.so", "void miopenScale_impl(void) {}", "");
    expect_run(
        abicheck("check-wrapper bin/MIOpen.dll --private-lib private.so --baseline baseline"), 2,
        "private.so");
    expect_run(abicheck("check-plugin bin/MIOpen.dll --private-lib private.so"), 2, "private.so");
    expect_run(abicheck(PAIR " --needed-baseline baseline"), 2, "--needed-baseline");
}

Test(dll, lib_dir_finds_the_pair_and_asks_for_no_plugin)
{
    build_pair();
    Run run = abicheck("check-wrapper --lib-dir bin --baseline baseline --require-plugins");
    expect_run(run, 0, "libraries under test: bin/MIOpen.dll, bin/MIOpen_private.dll\n");
    expect_last_line(run, 0, PASS);
    shell("mkdir bin/tests && cp \"$ABICHECK\" bin/tests");
    expect_last_line(run_shell("bin/tests/abicheck check-wrapper --baseline baseline"), 0, PASS);
}

Test(dll, plugins)
{
    build_pair();
    build_dll("good",
              "int miopenScale_impl(void); API int run(void) { return miopenScale_impl(); }", NULL,
              "MIOpen_private.lib");
    build_dll("bad", "int miopenScale(void); API int run(void) { return miopenScale(); }", NULL,
              "MIOpen.lib");
    expect_last_line(abicheck("check-plugin bin/good.dll --private-lib bin/MIOpen_private.dll"), 0,
                     "plugin check: PASS");
    Run run = abicheck("check-plugin bin/bad.dll --private-lib bin/MIOpen_private.dll");
    expect_failure(run, "plugin-links", "MIOpen.dll");
    expect_failure(run, "plugin-imports", "miopenScale");

    run = abicheck(PAIR " --plugin bin/bad.dll");
    expect_last_line(run, 0, PASS);
    const char *line = strstr(run.output, "bad.dll");
    while (line && line > run.output && line[-1] != '\n')
        line--;
    cr_expect(line && strncmp(line, "SKIP: ", 6) == 0, "%s", run.output);
}

Test(dll, truncation_is_an_error)
{
    build_pair();
    size_t size = 0;
    const char *image = read_bytes("bin/MIOpen.dll", &size);
    for (size_t kept = 2; kept < size; kept += 97) {
        write_bytes("cut.dll", image, kept);
        expect_run(abicheck("check cut.dll --baseline baseline # %zu bytes", kept), 2, "cut.dll");
    }
}
