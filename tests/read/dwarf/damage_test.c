/* Corrupt debug info is refused: no signal, no hang and no pass. */
#include "support/scratch.h"

#include "abicheck/base/limits.h"

#include <criterion/criterion.h>
#include <elf.h>
#include <string.h>

TestSuite(dwarf_damage, .init = scratch_begin, .fini = scratch_end);

/* AddressSanitizer reserves terabytes of address space. */
#ifdef ABICHECK_SANITIZE
#define MEMORY_BOUND "--as=unlimited"
#else
#define MEMORY_BOUND "--as=1024000000"
#endif

typedef struct Image {
    char *bytes;
    size_t size;
} Image;

static Image build_library(const char *compression)
{
    write_file("api.h", "struct s { int a : 3; struct s *next; enum { A, B } e[2]; };\nint "
                        "f(struct s *, int (*)(long));\n");
    write_file("lib.c",
               "#include \"api.h\"\nint f(struct s *s, int (*g)(long)) { return s->a; }\n");
    require_success(RUN("clang", "--target=x86_64-linux-gnu", "-fuse-ld=lld", "-gdwarf-4",
                        "-fdebug-compilation-dir=.", compression, "-fPIC", "-shared", "-nostdlib",
                        "lib.c", "-o", "lib.so"));
    Image image;
    image.bytes = read_bytes("lib.so", &image.size);
    return image;
}

static Elf64_Shdr section_named(Image image, const char *name)
{
    Elf64_Ehdr file;
    Elf64_Shdr names;
    Elf64_Shdr section = {0};
    memcpy(&file, image.bytes, sizeof file);
    memcpy(&names, image.bytes + file.e_shoff + file.e_shstrndx * sizeof names, sizeof names);
    for (size_t i = 0; i < file.e_shnum; i++) {
        memcpy(&section, image.bytes + file.e_shoff + i * sizeof section, sizeof section);
        if (strcmp(image.bytes + names.sh_offset + section.sh_name, name) == 0)
            return section;
    }
    cr_assert_fail("no section %s", name);
    return section;
}

static Run check_image(Image image)
{
    write_bytes("bad.so", image.bytes, image.size);
    /* The time-out only ends a hang. */
    return RUN("prlimit", MEMORY_BOUND, "timeout", "120", ABICHECK_BINARY, "check", "bad.so",
               "--header", "api.h");
}

Test(dwarf_damage, overwritten_debug_sections)
{
    static const struct {
        const char *compression, *section;
        size_t from;
    } rows[] = {
        {"-gz=none", ".debug_info", 0},
        {"-gz=none", ".debug_info", 11},
        {"-gz=none", ".debug_abbrev", 0},
        {"-gz", ".debug_abbrev", sizeof(Elf64_Chdr)},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Image image = build_library(rows[i].compression);
        Elf64_Shdr section = section_named(image, rows[i].section);
        memset(image.bytes + section.sh_offset + rows[i].from, 0xee,
               section.sh_size - rows[i].from);
        expect_run(check_image(image), 2, "bad.so");
    }
}

/* A changed byte may leave valid debug info, so any of the three exit codes will do. */
Test(dwarf_damage, no_damaged_byte_of_debug_info_ends_in_a_signal)
{
    Image image = build_library("-gz=none");
    Elf64_Shdr section = section_named(image, ".debug_info");
    size_t refusals = 0;
    for (size_t i = 0; i < section.sh_size; i++) {
        char *byte = image.bytes + section.sh_offset + i;
        *byte = (char)~*byte;
        Run run = check_image(image);
        *byte = (char)~*byte;
        cr_expect(run.status <= 2, "byte %zu: exit %d\n%s", i, run.status, run.errors);
        if (run.status == 2) {
            expect_run(run, 2, "bad.so");
            refusals++;
        }
    }
    cr_expect_gt(refusals, 0);
}

Test(dwarf_damage, inflated_size)
{
    Image image = build_library("-gz");
    Elf64_Shdr section = section_named(image, ".debug_abbrev");
    cr_assert(section.sh_flags & SHF_COMPRESSED);
    Elf64_Chdr claim = {.ch_type = ELFCOMPRESS_ZLIB,
                        .ch_size = ((uint64_t)LIMIT_INFLATED_GIB << 30) + 1};
    memcpy(image.bytes + section.sh_offset, &claim, sizeof claim);
    Run run = check_image(image);
    expect_run(run, 2, "bad.so");
    expect_run(run, 2, "limit");
}
