/* The kinds of ELF file that can be read, and the files that are refused. */
#include "support/tree.h"

#include <criterion/criterion.h>
#include <elf.h>
#include <string.h>

TestSuite(elf, .init = scratch_begin, .fini = scratch_end);

static const char source[] =
    "void miopenImported(void);\n"
    "void miopenPlain(void) { miopenImported(); }\n"
    "__attribute__((weak)) void miopenWeak(void) {}\n"
    "__attribute__((visibility(\"protected\"))) void miopenProtected(void) {}\n"
    "__attribute__((visibility(\"hidden\"))) void miopenHidden(void) {}\n"
    "static void *choose(void) { return miopenHidden; }\n"
    "void miopenIndirect(void) __attribute__((ifunc(\"choose\")));\n"
    "int miopenData = 1;\n";

static const char exports[] = "miopenIndirect\nmiopenPlain\nmiopenProtected\nmiopenWeak\n";

static void link_for(const char *target, const char *flags)
{
    write_file("library.c", source);
    write_file("empty.c", "");
    shell("link='clang --target=%s -fuse-ld=lld -nostdlib -shared -fPIC' && "
          "$link empty.c -o libdep.so && "
          "$link library.c libdep.so -Wl,-soname,libMIOpen.so.1 -o lib.so %s",
          target, flags);
}

static void expect_dump(const char *what, const char *symbols)
{
    Run run = abicheck("dump lib.so out # %s", what);
    expect_run(run, 0, "wrote");
    if (run.status != 0)
        return;
    cr_expect_str_eq(read_file("out.symbols"), symbols, "%s: %s", what, read_file("out.symbols"));
    cr_expect_str_eq(read_file("out.soname"), "libMIOpen.so.1\n", "%s", what);
    cr_expect_str_eq(read_file("out.needed"), "libdep.so\n", "%s", what);
}

/* Zeroes the header's fields for the section table, as sstrip does. */
static void drop_section_headers(void)
{
    size_t size = 0;
    char *image = read_bytes("lib.so", &size);
    if (image[EI_CLASS] == ELFCLASS64) {
        memset(image + offsetof(Elf64_Ehdr, e_shoff), 0, sizeof(Elf64_Off));
        memset(image + offsetof(Elf64_Ehdr, e_shnum), 0, 2 * sizeof(Elf64_Half));
    } else {
        memset(image + offsetof(Elf32_Ehdr, e_shoff), 0, sizeof(Elf32_Off));
        memset(image + offsetof(Elf32_Ehdr, e_shnum), 0, 2 * sizeof(Elf32_Half));
    }
    write_bytes("lib.so", image, size);
}

Test(elf, both_classes_and_byte_orders_with_and_without_section_headers)
{
    static const char *const targets[] = {"x86_64-linux-gnu", "i686-linux-gnu",
                                          "aarch64_be-linux-gnu", "powerpc-linux-gnu"};
    static const char *const hashes[] = {"-Wl,--hash-style=gnu", "-Wl,--hash-style=sysv"};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        for (size_t k = 0; k < COUNT_OF(hashes); k++) {
            link_for(targets[i], hashes[k]);
            expect_dump(targets[i], exports);
            drop_section_headers();
            expect_dump(formatted("%s %s, no sections", targets[i], hashes[k]), exports);
        }
    }
}

Test(elf, a_versioned_name_counts_once_and_without_its_version)
{
    write_file("versions", "V1 { global: miopen*; local: *; }; V2 { global: miopenBoth; } V1;\n");
    build_library("libdep.so", "", "");
    build_library(
        "lib.so",
        "void one(void) {} void two(void) {} void old(void) {} void miopenPlain(void) {}\n"
        "__asm__(\".symver one, miopenBoth@V1; .symver two, miopenBoth@@V2;\"\n"
        "        \".symver old, miopenOld@V1\");\n",
        "libdep.so -s -Wl,-soname,libMIOpen.so.1,--version-script=versions");
    expect_dump("versions", "miopenBoth\nmiopenOld\nmiopenPlain\n");
}

Test(elf, truncation_is_an_error_at_any_length)
{
    link_for("x86_64-linux-gnu", "");
    size_t size = 0;
    const char *image = read_bytes("lib.so", &size);
    for (size_t kept = 4; kept < size; kept += kept < 100 ? 23 : 211) {
        write_bytes("cut.so", image, kept);
        Run run = abicheck("dump-symbols cut.so # %zu bytes", kept);
        expect_run(run, 2, "cut.so");
        expect_run(run, 2, "truncated");
    }
}

Test(elf, other_files_are_refused_with_the_cause)
{
    static const struct {
        const char *maker, *cause;
    } files[] = {
        {"true", "No such file"},
        {": > bad.so", "empty"},
        {"echo text > bad.so", "not an ELF"},
        {"echo 'GROUP ( libc.so.6 )' > bad.so", "linker script"},
        {"ar rc bad.so library.o", "archive"},
        {"cp library.o bad.so", "shared library"},
        {"mkdir bad.so", "folder"},
        {"mkfifo bad.so", "FIFO"},
        {"ln -s /dev/zero bad.so", "device"},
        {"ln -s bad.so bad.so", "symbolic links"},
    };
    write_file("library.c", "void miopenPlain(void) {}\n");
    write_file("baseline", "miopenPlain\n");
    shell("gcc -c library.c");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        shell("rm -rf bad.so && %s", files[i].maker);
        Run run = run_shell("timeout 60 \"$ABICHECK\" check bad.so --baseline baseline");
        expect_run(run, 2, "ERROR: bad.so");
        expect_run(run, 2, files[i].cause);
        cr_expect_str_empty(run.output);
    }
}
