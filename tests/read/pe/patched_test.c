/* DLLs that no linker here writes, made by patching those that lld does. */
#include "support/scratch.h"

#include <criterion/criterion.h>
#include <stdint.h>

TestSuite(patched_dll, .init = scratch_begin, .fini = scratch_end);

/* Leaves NAME.dll and NAME.lib. `delayed` names a DLL to load late, or is NULL. */
static void build_dll(const char *cpu, const char *name, const char *source, const char *delayed)
{
    write_file("dll.c",
               formatted("#define API __declspec(dllexport)\n"
                         "void *__stdcall __delayLoadHelper2(void *a, void *b) { return 0; }\n%s\n",
                         source));
    require_success(RUN("clang", formatted("--target=%s-pc-windows-msvc", cpu), "-c", "dll.c", "-o",
                        "dll.obj"));
    /* Without `delayed`, the arguments end at the first NULL. */
    const char *import_library = delayed ? formatted("%s.lib", delayed) : NULL;
    const char *delay_flag = delayed ? formatted("-delayload:%s.dll", delayed) : NULL;
    require_success(RUN("lld-link", "-dll", "-noentry", "-nodefaultlib", "-safeseh:no",
                        formatted("-out:%s.dll", name), "dll.obj", import_library, delay_flag));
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

Test(patched_dll, a_section_with_no_virtual_size_extends_over_its_raw_data)
{
    build_dll("x86_64", "MIOpen", "API void miopenScale(void) {}", NULL);
    size_t size = 0;
    char *image = read_bytes("MIOpen.dll", &size);
    char *text = first_section(image);
    cr_assert_str_eq(text, ".text");
    put32(text + 8, 0);
    write_bytes("MIOpen.dll", image, size);
    cr_expect_str_eq(RUN_TOOL("dump-symbols", "MIOpen.dll").output, "miopenScale\n");
}

/* No linker still writes the old layout, so a new one is turned into it: the attribute is cleared
 * and the addresses become absolute. */
Test(patched_dll, the_old_delay_import_layout_counts_too)
{
    enum { OPTIONAL_HEADER = 24, IMAGE_BASE = 28, DELAY_DIRECTORY = 96 + 13 * 8 };
    build_dll("i686", "MIOpen_private", "API int miopenScale_impl(void) { return 0; }", NULL);
    build_dll(
        "i686", "MIOpen",
        "int miopenScale_impl(void); API int miopenScale(void) { return miopenScale_impl(); }",
        "MIOpen_private");
    size_t size = 0;
    char *image = read_bytes("MIOpen.dll", &size);
    const char *optional = image + get32(image + 0x3c) + OPTIONAL_HEADER;
    uint32_t base = get32(optional + IMAGE_BASE);
    char *descriptor = at_address(image, get32(optional + DELAY_DIRECTORY));
    char *first_name = at_address(image, get32(descriptor + 16));
    put32(first_name, get32(first_name) + base);
    put32(descriptor, 0);
    for (size_t field = 4; field <= 16; field += 4)
        put32(descriptor + field, get32(descriptor + field) + base);
    write_bytes("MIOpen.dll", image, size);

    build_dll("i686", "MIOpen_private", "API void miopenOther_impl(void) {}", NULL);
    write_file("baseline", "miopenScale\n");
    Run run = RUN_TOOL("check-wrapper", "MIOpen.dll", "--private-lib", "MIOpen_private.dll",
                       "--baseline", "baseline");
    expect_run(run, 1, "[wrapper-imports]");
    expect_run(run, 1, "miopenScale_impl");
    expect_absent(run, "wrapper-needs-private");
}
