/* What `diff` does with each kind of evidence, and its options. tests/pairs has the verdicts. */
#include "support/scratch.h"

#include <criterion/criterion.h>

TestSuite(diff, .init = scratch_begin, .fini = scratch_end);

static void build(const char *side, const char *flags, const char *header, const char *source)
{
    write_file(formatted("%s.h", side), header);
    write_file(formatted("%s.c", side), formatted("#include \"%s.h\"\n%s\n", side, source));
    shell("gcc %s -w -fPIC -shared -nostdlib -Wl,-soname,libcase.so.1 %s.c -o %s.so", flags, side,
          side);
}

static void build_swapped_members(const char *new_flags)
{
    static const char source[] = "void lib_fill(struct box *box) {}";
    build("old", "-g", "struct box { int a, b; };\nvoid lib_fill(struct box *);\n", source);
    build("new", new_flags, "struct box { int b, a; };\nvoid lib_fill(struct box *);\n", source);
}

Test(diff, takes_any_mix_of_library_snapshot_and_header)
{
    static const char *const kinds[] = {"so", "abi", "h"};
    build_swapped_members("-g");
    shell("for side in old new; do \"$ABICHECK\" snapshot $side.so --header $side.h -o $side.abi "
          "|| exit; done");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        for (size_t j = 0; j < COUNT_OF(kinds); j++) {
            expect_last_line(abicheck("diff old.%s new.%s", kinds[i], kinds[j]), 1,
                             "abi diff: BREAKING");
            expect_last_line(abicheck("diff old.%s old.%s", kinds[i], kinds[j]), 0,
                             "abi diff: UNCHANGED");
        }
    }
}

Test(diff, missing_debug_info_is_shown_and_fails_on_request)
{
    build_swapped_members("-s");
    Run run = abicheck("diff old.so new.so");
    expect_run(run, 0, "undetermined");
    expect_run(run, 0, "stripped");
    expect_run(abicheck("diff old.so new.so --require-debug-info"), 1, "stripped");
}

Test(diff, a_header_supplies_what_debug_info_lacks)
{
    build_swapped_members("-s");
    expect_last_line(abicheck("diff old.so new.so --old-header old.h --new-header new.h"), 1,
                     "abi diff: BREAKING");
}

Test(diff, without_headers_it_says_how_it_chose_what_is_opaque)
{
    build_swapped_members("-g");
    expect_run(abicheck("diff old.so new.so"), 1, "opaque");
}

Test(diff, a_cxx_api_is_said_to_be_compared_by_name)
{
    build("old", "-g -xc++", "", "namespace api { int area(int a) { return a; } }");
    expect_run(abicheck("diff old.so old.so"), 0, "name only");
}

Test(diff, groups_by_cause_puts_breaks_first_and_advises_on_the_soname)
{
    static const char functions[] =
        "void lib_a(index_t); void lib_b(index_t *); index_t lib_c(void);\n";
    static const char source[] =
        "void lib_a(index_t i) {} void lib_b(index_t *i) {} index_t lib_c(void) {}";
    build("old", "-g", formatted("typedef int index_t;\n%s", functions), source);
    build("new", "-g", formatted("typedef long index_t;\n%s#define ADDED 1\n", functions), source);
    static const char command[] = "diff old.so new.so --old-header old.h --new-header new.h";
    Run run = abicheck("%s", command);
    expect_run(run, 1, "SONAME");
    expect_run(run, 1, "3 functions");
    expect_run(run_shell("\"$ABICHECK\" %s | grep -o -e index_t -e ADDED | uniq | xargs", command),
               0, "index_t ADDED\n");
}

Test(diff, a_changed_signature_shows_although_its_version_changed)
{
    write_file("old.map", "V1 { global: *; };");
    write_file("new.map", "V2 { global: *; };");
    build("old", "-g -Wl,--version-script=old.map", "", "void lib_seek(int to) {}");
    build("new", "-g -Wl,--version-script=new.map", "", "void lib_seek(double to) {}");
    Run run = abicheck("diff old.so new.so");
    expect_run(run, 1, "V1");
    expect_run(run, 1, "double");
}

Test(diff, a_type_from_a_missing_include_is_never_a_break_or_a_silent_pass)
{
    write_file("old.h", "#include <absent.h>\nvoid lib_seek(absent_t to);\n");
    write_file("new.h", "void lib_seek(long to);\n");
    expect_run(abicheck("diff old.h new.h"), 0, "undetermined");
    expect_run(abicheck("diff old.h new.h --require-debug-info"), 1, "lib_seek");
}

static void write_beta_header(const char *path, int stable, int beta)
{
    write_file(path, formatted("enum mode { FAST = %d,\n#ifdef LIB_BETA\nTRIAL = %d,\n#endif\n};\n"
                               "void lib_set(enum mode);\n",
                               stable, beta));
}

Test(diff, beta_breaks_are_marked_and_fail_unless_lowered)
{
    write_beta_header("old.h", 0, 4);
    write_beta_header("new.h", 0, 36);
    write_beta_header("stable.h", 1, 4);
    write_file("strict.yaml", "version: 1\nheaders: {beta_macro: LIB_BETA}\n");
    write_file("lenient.yaml", "version: 1\nheaders: {beta_macro: LIB_BETA, beta_breaks: warn}\n");
    Run run = abicheck("diff old.h new.h --manifest strict.yaml");
    expect_run(run, 1, "TRIAL");
    expect_run(run, 1, "beta");
    expect_run(abicheck("diff old.h new.h --manifest lenient.yaml"), 0, "TRIAL");
    run = abicheck("diff old.h stable.h --manifest lenient.yaml");
    expect_run(run, 1, "FAST");
    expect_absent(run, "beta");
}

Test(diff, against_reads_the_headers_and_their_includes_from_git)
{
    write_file("abicheck.yaml",
               "version: 1\nartifacts: [{role: public_header, path: include/api.h}]\n");
    write_file("include/api.h", "#include \"types.h\"\nvoid lib_seek(index_t);\n");
    write_file("include/types.h", "typedef int index_t;\n");
    shell("git init -q && git add . && git -c user.name=t -c user.email=t@example.org commit -qm "
          "first && git tag v1");
    expect_last_line(abicheck("diff --against v1"), 0, "abi diff: UNCHANGED");
    append_file("include/api.h", "void lib_more(void);\n");
    expect_last_line(abicheck("diff --against v1"), 0, "abi diff: COMPATIBLE");
    write_file("include/types.h", "typedef long index_t;\n");
    expect_run(abicheck("diff --against v1"), 1, "index_t");
    expect_run(abicheck("diff --against v9"), 2, "v9");
    expect_run(abicheck("diff --against=--output=stray"), 2, "--output=stray");
    expect_run(run_shell("test ! -e stray"), 0, NULL);
}

Test(diff, the_output_is_the_same_at_any_number_of_jobs)
{
    for (int i = 0; i < 12; i++) {
        append_file(
            "api.h",
            formatted("struct s%d { T a; struct s%d *next; };\nvoid lib_%d(struct s%d *);\n", i,
                      i / 2, i, i));
        write_file(formatted("unit%d.c", i),
                   formatted("#include \"api.h\"\nvoid lib_%d(struct s%d *s) {}\n", i, i));
    }
    shell("for type in int long; do gcc -g -fPIC -shared -nostdlib -DT=$type unit*.c -o $type.so "
          "|| exit; done");
    static const struct {
        const char *command;
        int status;
    } rows[] = {{"diff int.so long.so", 1},
                {"snapshot int.so -o /dev/stdout", 0},
                {"check int.so --header api.h -DT=long", 1}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Run alone = abicheck("%s --jobs 1", rows[i].command);
        expect_run(alone, rows[i].status, "struct s");
        for (int jobs = 2; jobs <= 8; jobs *= 2)
            cr_expect_str_eq(abicheck("%s --jobs %d", rows[i].command, jobs).output, alone.output);
    }
}
