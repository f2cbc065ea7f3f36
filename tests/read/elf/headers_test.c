/* Both classes and byte orders of ELF, with and without section headers. */
#include "support/scratch.h"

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

static void link_for(const char *target, const char *hash_style)
{
    write_file("library.c", source);
    write_file("empty.c", "");
    const char *flag = formatted("--target=%s", target);
    require_success(RUN("clang", flag, "-fuse-ld=lld", "-nostdlib", "-shared", "-fPIC", "empty.c",
                        "-o", "libdep.so"));
    require_success(RUN("clang", flag, "-fuse-ld=lld", "-nostdlib", "-shared", "-fPIC", "library.c",
                        "libdep.so", "-Wl,-soname,libMIOpen.so.1", hash_style, "-o", "lib.so"));
}

static void expect_dump(const char *what)
{
    Run run = RUN_TOOL("dump", "lib.so", "out");
    run.command = what;
    expect_run(run, 0, "wrote");
    if (run.status != 0)
        return;
    cr_expect_str_eq(read_file("out.symbols"), exports, "%s: %s", what, read_file("out.symbols"));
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
            expect_dump(targets[i]);
            drop_section_headers();
            expect_dump(formatted("%s %s, no sections", targets[i], hashes[k]));
        }
    }
}
