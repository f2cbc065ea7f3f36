/* What the fuzzers found, each cut down to a few lines. */
#include "support/scratch.h"

#include <criterion/criterion.h>

TestSuite(fuzz_finds, .init = scratch_begin, .fini = scratch_end);

/* Builds lib.so from clang's annotated assembly, after a sed script has damaged it. */
static void build_damaged(const char *source, const char *script)
{
    /* Without headers, a struct from a source file would count as opaque. */
    write_file("lib.c", formatted("#line 1 \"api.h\"\n%s\n", source));
    shell("clang --target=x86_64-linux-gnu -gdwarf-4 -fPIC -S lib.c -o whole.s && "
          "sed -E '%s' whole.s >lib.s && ! cmp -s whole.s lib.s && "
          "clang --target=x86_64-linux-gnu -fuse-ld=lld -shared -nostdlib lib.s -o lib.so",
          script);
}

static void expect_refused_or_equal_to_its_snapshot(const char *input, const char *flag)
{
    Run run = abicheck("snapshot %s %s -o out.abi", flag, input);
    if (run.status != 0)
        expect_run(run, 2, input);
    else
        expect_last_line(abicheck("diff out.abi %s", input), 0, "abi diff: UNCHANGED");
}

Test(fuzz_finds, an_alignment_of_gigabytes)
{
    /* Both numbers take five bytes, so no offset moves. */
    build_damaged("struct __attribute__((aligned(1 << 28))) s { int a; }; void f(struct s *s) {}",
                  "s/\\.ascii.*200.*200.*# DW_AT_alignment/.uleb128 3766121583/");
    expect_refused_or_equal_to_its_snapshot("lib.so", "");
}

Test(fuzz_finds, a_vector_without_a_length)
{
    /* 55 is DW_AT_count, and 46 is an attribute that we do not read. */
    build_damaged("typedef float four __attribute__((vector_size(16))); void f(four a) {}",
                  "s/\\.byte\\s+55\\s+# DW_AT_count/.byte 46/");
    expect_refused_or_equal_to_its_snapshot("lib.so", "");
}

Test(fuzz_finds, two_members_of_one_name)
{
    write_file("api.h", "struct s { int b; float b; };\nvoid f(struct s *);\n");
    expect_refused_or_equal_to_its_snapshot("api.h", "--header");
}

Test(fuzz_finds, a_member_that_both_branches_of_an_undecided_if_declare)
{
    write_file("api.h", "#include <absent.h>\nstruct s {\n#if WIDE\nlong b;\n#else\nint "
                        "b;\n#endif\n};\nvoid f(struct s *);\n");
    expect_last_line(abicheck("diff api.h api.h"), 0, "abi diff: UNCHANGED");
}

Test(fuzz_finds, a_private_struct_with_the_name_of_a_public_one)
{
    write_file("api.h", "struct s { int a; };\n");
    write_file("a.c", "#include \"api.h\"\nvoid f(struct s *s) {}\n");
    write_file("b.c", "struct s { long b, c; };\nvoid g(struct s *s) {}\n");
    shell("gcc -g -fPIC -shared -nostdlib a.c b.c -o lib.so");
    expect_run(abicheck("snapshot lib.so -o out.abi"), 0, NULL);
    expect_last_line(abicheck("diff out.abi lib.so"), 0, "abi diff: UNCHANGED");
    expect_last_line(abicheck("diff lib.so lib.so"), 0, "abi diff: UNCHANGED");
}

Test(fuzz_finds, two_enumerators_of_one_name)
{
    build_damaged("enum e { FIRST, OTHER }; void f(enum e a) {}", "s/\"OTHER\"/\"FIRST\"/");
    expect_refused_or_equal_to_its_snapshot("lib.so", "");
}

Test(fuzz_finds, an_enumerator_that_both_branches_of_an_undecided_if_declare)
{
    write_file("api.h",
               "#include <absent.h>\nenum e {\n#if WIDE\nA = 1,\n#else\nA = 2,\n#endif\n};\n"
               "void f(enum e);\n");
    expect_last_line(abicheck("diff api.h api.h"), 0, "abi diff: UNCHANGED");
}

Test(fuzz_finds, an_entry_that_is_its_own_sibling)
{
    write_file("lib.c", "int first(int a) { return a; }\nint second(int a) { return a; }\n");
    shell("gcc -g -dA -fPIC -S lib.c");
    /* -dA comments each entry with its offset, and each attribute with its name. */
    shell("awk 'match($0, /\\(DIE \\(0x[0-9a-f]+/) { entry = substr($0, RSTART + 6, RLENGTH - 6) } "
          "/DW_AT_sibling/ && $1 == \".long\" { $2 = entry } 1' lib.s > loop.s");
    shell("gcc -shared loop.s -o lib.so");
    Run run = run_shell("timeout 120 \"$ABICHECK\" snapshot lib.so");
    expect_run(run, 2, "lib.so: corrupt debug info");
}

Test(fuzz_finds, a_parameter_of_type_void)
{
    write_file("lib.c", "void f(const void *p) {}\n");
    shell("gcc -g -dA -fPIC -S lib.c");
    shell("to=$(sed -n 's/.*(DIE (\\(0x[0-9a-f]*\\)) DW_TAG_const_type.*/\\1/p' lib.s); "
          "sed \"/DIE.*formal_parameter/,/DW_AT_type/s/0x[0-9a-f]*\\(.*DW_AT_type\\)/$to\\1/\" "
          "lib.s > void.s");
    shell("gcc -shared void.s -o lib.so");
    expect_run(abicheck("snapshot lib.so"), 0, "function f: void (?)");
}

Test(fuzz_finds, a_typedef_of_a_typedef_of_the_same_name)
{
    write_file("lib.cpp", "typedef long id;\nnamespace inner { typedef ::id id; }\n"
                          "extern \"C\" void f(inner::id) {}\n");
    shell("g++ -g -fPIC -shared lib.cpp -o lib.so");
    expect_run(abicheck("snapshot lib.so -o lib.abi"), 0, NULL);
    expect_last_line(abicheck("diff lib.abi lib.so"), 0, "abi diff: UNCHANGED");
}
