/* Input that is too large, endless or corrupt is refused: no signal, no hang and no pass. */
#include "support/bounded.h"

#include "abicheck/base/limits.h"

#include <criterion/criterion.h>
#include <elf.h>
#include <stdlib.h>
#include <string.h>

TestSuite(limits, .init = scratch_begin, .fini = scratch_end);

static Run read_header(void)
{
    return bounded("snapshot --header api.h -o out.abi");
}

static void expect_refusal(Run run, const char *file, const char *cause)
{
    expect_run(run, 2, file);
    expect_run(run, 2, cause);
}

Test(limits, file_size)
{
    shell("truncate -s %d api.h", LIMIT_TEXT_BYTES + 1);
    expect_refusal(read_header(), "api.h", "limit");
    write_file("big.yaml", formatted("version: 1\n%s", repeated("#\n", LIMIT_MANIFEST_BYTES / 2)));
    expect_refusal(bounded("check-headers --manifest big.yaml"), "big.yaml", "limit");
}

Test(limits, parameters)
{
    write_file("api.h", formatted("void f(%s int);", repeated("int,", LIMIT_PARAMETERS - 1)));
    expect_run(read_header(), 0, NULL);
    write_file("api.h", formatted("void f(%s int);", repeated("int,", LIMIT_PARAMETERS)));
    expect_refusal(read_header(), "api.h:1", "limit of 4096 parameters");
}

Test(limits, nesting_in_a_header)
{
    static const struct {
        const char *start, *open, *middle, *close, *end;
    } rows[] = {
        {"int ", "(", "f", ")", "(void);"},
        {"int ", "*", "f", "", "(void);"},
        {"extern int a", "[1]", "", "", ";"},
        {"void f(", "void (*)(", "int", ")", ");"},
        {"struct s { ", "struct { ", "int a;", " };", " };"},
        {"enum { A = ", "(", "1", ")", " };"},
        {"enum { A = ", "- ", "1", "", " };"},
        {"enum { A = ", "1 ? 1 : ", "1", "", " };"},
        {"extern ", "__typeof__(", "int", ")", " a;"},
        {"#if ", "(", "1", ")", "\n#endif"},
        {"#define F(x) x\nint ", "F(", "f", ")", "(void);"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        static const size_t depths[] = {20, 50000};
        for (size_t j = 0; j < COUNT_OF(depths); j++) {
            write_file("api.h", formatted("%s%s%s%s%s\nint g(void);\n", rows[i].start,
                                          repeated(rows[i].open, depths[j]), rows[i].middle,
                                          repeated(rows[i].close, depths[j]), rows[i].end));
            Run run = read_header();
            run.command = formatted("%zu times %s%s", depths[j], rows[i].start, rows[i].open);
            if (depths[j] < LIMIT_NESTING)
                expect_run(run, 0, NULL);
            else
                expect_refusal(run, "api.h:", "limit");
        }
    }
}

Test(limits, blocks_that_need_no_recursion_nest_to_any_depth)
{
    static const char *const blocks[][2] = {{"#if 1\n", "#endif\n"}, {"extern \"C\" {\n", "}\n"}};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        write_file("api.h", formatted("%sint f(void);\n%s", repeated(blocks[i][0], 50000),
                                      repeated(blocks[i][1], 50000)));
        expect_run(read_header(), 0, NULL);
        cr_expect(strstr(read_file("out.abi"), "function f"));
    }
}

Test(limits, a_chain_of_typedefs)
{
    write_file("api.h", "typedef int t0;\n");
    for (int i = 0; i < 2 * LIMIT_TYPE_DEPTH; i++)
        append_file("api.h", formatted("typedef t%d t%d;\n", i, i + 1));
    expect_refusal(read_header(), "api.h:", "limit");
}

Test(limits, macros_that_double)
{
    static const char *const uses[] = {"int f(void); M40", "#if M40\n#endif",
                                       "#define LIB_ALL M40"};
    const char *macros = "#define M0 +1\n";
    for (int i = 0; i < 40; i++)
        macros = formatted("%s#define M%d M%d M%d\n", macros, i + 1, i, i);
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        write_file("api.h", formatted("%s%s\n", macros, uses[i]));
        expect_refusal(read_header(), "api.h:", "limit");
    }
    write_file("api.h", formatted("#define P(x) x##x\n#define D(x) P(x)\nint %sa%s;\n",
                                  repeated("D(", 40), repeated(")", 40)));
    expect_refusal(read_header(), "api.h:", "limit");
}

Test(limits, include_cycles)
{
    write_file("api.h", "#include \"other.h\"\nint f(void);\n");
    write_file("other.h", "#include \"api.h\"\n#include \"api.h\"\n");
    expect_refusal(read_header(), ".h:1", "limit");
    write_file("other.h", "#pragma once\n#include \"api.h\"\n");
    expect_run(read_header(), 0, NULL);
}

Test(limits, includes_that_double)
{
    write_file("api.h", "#include \"0.h\"\n");
    for (int i = 0; i < 40; i++)
        write_file(formatted("%d.h", i), repeated(formatted("#include \"%d.h\"\n", i + 1), 2));
    write_file("40.h", "");
    expect_refusal(read_header(), ".h:", "limit");
}

Test(limits, yaml_aliases_nesting_and_cycles)
{
    const char *aliases = "version: 1\na0: &a0 [x, x]\n";
    for (int i = 0; i < 40; i++)
        aliases = formatted("%sa%d: &a%d [*a%d, *a%d]\n", aliases, i + 1, i + 1, i, i);
    const char *manifests[] = {
        aliases, formatted("version: 1\nname: %s\n", repeated("[", 100000)),
        formatted("version: 1\nname:\n  %sx\n", repeated("- ", LIMIT_YAML_DEPTH + 1)),
        "version: 1\nextends: ./abicheck.yaml\n"};
    for (size_t i = 0; i < COUNT_OF(manifests); i++) {
        write_file("abicheck.yaml", manifests[i]);
        expect_refusal(bounded("check-headers"), "abicheck.yaml:", "limit");
    }
    write_file("abicheck.yaml", "version: 1\nname: &self [*self]\n");
    expect_run(bounded("check-headers"), 2, "abicheck.yaml:2");
}

/* There are 2^40 paths from the function to the changed member. */
Test(limits, type_cycles_and_shared_types)
{
    write_file("api.h", "struct s40;\nstruct s0 { T a; struct s40 *top; };\n");
    for (int i = 0; i < 40; i++)
        append_file("api.h", formatted("struct s%d { struct s%d *a, *b; };\n", i + 1, i));
    append_file("api.h", "void f(struct s40 *);\n");
    write_file("lib.c", "#include \"api.h\"\nvoid f(struct s40 *s) {}\n");
    shell("for type in int float; do gcc -g -fPIC -shared -nostdlib -DT=$type lib.c -o $type.so || "
          "exit; done");
    expect_run(bounded("diff int.so float.so"), 1, "struct s0");
    expect_run(bounded("check int.so --header api.h -DT=int"), 0, "1 of 1");
}

Test(limits, a_struct_that_holds_itself)
{
    static const char text[] =
        "abicheck-snapshot 1\ntarget x86_64\nevidence library\nfunction f: void (struct s)\n"
        "struct s size=8 align=8\n  a offset=0: struct s\n  - offset=0: struct s\n  b offset=0: "
        "int\nend\n";
    write_file("old.abi", text);
    write_file("new.abi", text);
    replace_in_file("new.abi", "b offset=0: int", "c offset=0: float");
    Run run = bounded("diff old.abi new.abi");
    cr_expect(run.status == 1 || run.status == 2, "exit %d\n%s%s", run.status, run.output,
              run.errors);
}

Test(limits, pipes_devices_and_link_loops)
{
    static const char *const commands[] = {"snapshot -o out.abi --header", "snapshot -o out.abi",
                                           "diff good.h", "check-headers --manifest"};
    static const char *const inputs[] = {"./pipe", "/dev/zero", "./loop"};
    write_file("good.h", "int f(void);\n");
    shell("mkfifo pipe && ln -s loop loop");
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        const char *name = strrchr(inputs[i], '/') + 1;
        for (size_t j = 0; j < COUNT_OF(commands); j++)
            expect_run(bounded(formatted("%s %s", commands[j], inputs[i])), 2, name);
        write_file("api.h", formatted("#include \"%s\"\n", inputs[i]));
        expect_run(read_header(), 2, name);
    }
}

Test(limits, a_folder_of_headers_that_links_to_itself)
{
    write_file("include/api.h", "int f(void);\n");
    shell("ln -s . include/again");
    expect_run(bounded("snapshot --header include -o /dev/stdout"), 0, "function f");
}

Test(limits, utf16_is_named)
{
    static const char *const encodings[] = {"UTF-16", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        shell("echo 'int f(void);' | iconv -t %s >api.h", encodings[i]);
        expect_refusal(read_header(), "api.h", "UTF-16");
        shell("echo 'version: 1' | iconv -t %s >wide.yaml", encodings[i]);
        expect_refusal(bounded("check-headers --manifest wide.yaml"), "wide.yaml", "UTF-16");
    }
}

typedef struct Image {
    char *bytes;
    size_t size;
} Image;

static Image build_library(const char *flags)
{
    write_file("api.h", "struct s { int a : 3; struct s *next; enum { A, B } e[2]; };\nint "
                        "f(struct s *, int (*)(long));\n");
    write_file("lib.c",
               "#include \"api.h\"\nint f(struct s *s, int (*g)(long)) { return s->a; }\n");
    shell("clang --target=x86_64-linux-gnu -fuse-ld=lld -gdwarf-4 -fdebug-compilation-dir=. %s "
          "-fPIC -shared -nostdlib lib.c -o lib.so",
          flags);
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
    return bounded("check bad.so --header api.h");
}

Test(limits, overwritten_debug_sections)
{
    static const struct {
        const char *flags, *section;
        size_t from;
    } rows[] = {
        {"", ".debug_info", 0},
        {"", ".debug_info", 11},
        {"", ".debug_abbrev", 0},
        {"-gz", ".debug_abbrev", sizeof(Elf64_Chdr)},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Image image = build_library(rows[i].flags);
        Elf64_Shdr section = section_named(image, rows[i].section);
        memset(image.bytes + section.sh_offset + rows[i].from, 0xee,
               section.sh_size - rows[i].from);
        expect_run(check_image(image), 2, "bad.so");
    }
}

/* A changed byte may leave valid debug info, so any of the three exit codes will do. */
Test(limits, no_damaged_byte_of_debug_info_ends_in_a_signal)
{
    Image image = build_library("");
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

Test(limits, inflated_size)
{
    Image image = build_library("-gz");
    Elf64_Shdr section = section_named(image, ".debug_abbrev");
    cr_assert(section.sh_flags & SHF_COMPRESSED);
    Elf64_Chdr claim = {.ch_type = ELFCOMPRESS_ZLIB,
                        .ch_size = ((uint64_t)LIMIT_INFLATED_GIB << 30) + 1};
    memcpy(image.bytes + section.sh_offset, &claim, sizeof claim);
    expect_refusal(check_image(image), "bad.so", "limit");
}
