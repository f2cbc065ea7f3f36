/* Manifests: their errors, `extends`, and a project that has nothing of MIOpen's. */
#include "support/tree.h"

#include <criterion/criterion.h>

TestSuite(manifest, .init = scratch_begin, .fini = scratch_end);

#define V1 "version: 1\n"

Test(manifest, errors_have_a_line_and_a_way_out)
{
    static const struct {
        const char *text;
        int line;
        const char *hint;
    } cases[] = {
        {V1 "\nartefacts: []\n", 3, "one is `artifacts`"},
        {V1 "library:\n  sonam: x\n", 3, "one is `soname`"},
        {V1 "artifacts:\n  - role: baseline\n    pth: x\n", 4, "one is `path`"},
        {V1 "artifacts:\n  - {role: public-header, path: x}\n", 3, "one is `public_header`"},
        {V1 "artifacts:\n  - {role: baseline}\n", 3, "`path`"},
        {V1 "artifacts:\n  - {role: baseline, path: x, layouts: [Z]}\n", 3, "`Z`"},
        {V1 "artifacts:\n  - {role: rename_map, path: x}\n", 3, "private_suffix"},
        {V1 "providers:\n  - {name: p, path: p}\n", 3, "manifest"},
        {V1 "names:\n  public: zap_*\n", 3, "a list"},
        {V1 "name: [a]\n", 2, "a text"},
        {V1 "library: 3\n", 2, "a mapping"},
        {V1 "library: {baseline_has_data: maybe}\n", 2, "true or false"},
        {V1 "name: a\nname: b\n", 3, "twice"},
        {V1 "remedies: [{rule: sonam, text: x}]\n", 2, "`soname`"},
        {V1 "names:\n\tpublic: [a]\n", 3, "tabs"},
        {V1 "name: caf\xe9\n", 2, "UTF-8"},
        {V1 "name: *nothing\n", 2, "anchor"},
        {V1 "extends: miopn\n", 2, "miopen"},
        {V1 "extends: abicheck.yaml\n", 2, "cycle"},
        {"name: a\n", 1, "`version`"},
        {"version: 2\nnovelty: 1\n", 1, "version 2"},
        {"version: one\n", 1, "number"},
        {"", 1, "empty"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("abicheck.yaml", cases[i].text);
        Run run = abicheck("check-headers # case %zu", i);
        expect_run(run, 2, formatted("abicheck.yaml:%d:", cases[i].line));
        expect_run(run, 2, cases[i].hint);
    }
}

Test(manifest, aliases_and_nesting_have_limits)
{
    write_file("abicheck.yaml", V1 "a0: &a0 [x, x, x, x]\n");
    for (int i = 1; i < 30; i++)
        append_file("abicheck.yaml",
                    formatted("a%d: &a%d [*a%d, *a%d, *a%d]\n", i, i, i - 1, i - 1, i - 1));
    expect_run(abicheck("check-headers"), 2, "limit");
    shell("head -c 100000 /dev/zero | tr '\\0' '[' > abicheck.yaml");
    expect_run(abicheck("check-headers"), 2, "limit");
}

Test(manifest, the_flag_outranks_the_nearest_file)
{
    write_tree(TREE_B);
    write_file("abicheck.yaml", "nonsense\n");
    expect_run(run_shell("cd " ROOT " && \"$ABICHECK\" check-headers"), 2, "abicheck.yaml:1");
    expect_last_line(abicheck("check-headers --manifest miopen"), 0, HEADERS_PASS);
    expect_last_line(abicheck("check-headers --manifest '" ABICHECK_SOURCE_DIR "/abi/miopen.yaml'"),
                     0, HEADERS_PASS);
    expect_run(abicheck("check-headers --manifest nowhere.yaml"), 2, "nowhere.yaml");
    expect_run(abicheck("check-headers --manifest miopn"), 2, "miopen");
}

Test(manifest, extends_overrides_keys_and_adds_providers)
{
    write_tree(TREE_B);
    write_file("config/base.yaml", V1 "extends: miopen\nlibrary: {soname: libMIOpen.so.2}\n");
    write_file("config/middle.yaml", V1 "extends: base.yaml\n");
    write_file("abicheck.yaml", V1
               "extends: config/middle.yaml\nproviders:\n"
               "  - {name: third, path: third, artifacts: [{role: rename_map, path: names.h}]}\n");
    write_file("third/names.h", read_file(MIRROR));
    build_plain("-Wl,-soname,libMIOpen.so.2");
    expect_run(abicheck("check " PLAIN_LIB), 0, "SONAME is libMIOpen.so.2");
    expect_last_line(abicheck("check-headers --require-provider"), 0, HEADERS_PASS);

    replace_in_file("third/names.h", SCALE_RENAME, "");
    replace_in_file(MIRROR, "miopenFold_impl", "miopenFold");
    Run run = abicheck("check-headers");
    expect_failure(run, "third/names.h", "miopenScale");
    expect_failure(run, MIRROR, "miopenFold");
}

/* The project that tests/formats/manifest-v1.yaml describes, in plain C. */
static void write_kiln(void)
{
    static const char renames[] =
        "#define kiln_fire kiln_fire_real\n#define kiln_version kiln_version_real\n";
    static const char copies[] =
        "int kiln_fire_real(long heat, long hours);\nint kiln_version_real(void);\n";
    scratch_clear();
    write_file("abicheck.yaml", read_file(ABICHECK_SOURCE_DIR "/tests/formats/manifest-v1.yaml"));
    write_file("core/api/kiln/kiln.h", "KILN_API int kiln_fire(KILN_WIDTH heat, KILN_WIDTH "
                                       "hours);\nKILN_API int kiln_version(void);\n");
    write_file("core/shim/real.h", copies);
    write_file("core/shim/names.h", renames);
    write_file("core/shim/shim.c",
               "#include \"real.h\"\n"
               "int kiln_fire(long heat, long hours)\n{\n"
               "    KILN_TRACE(kiln_fire, heat);\n    return kiln_fire_real(heat, hours);\n}\n"
               "int kiln_version(void) { return kiln_version_real(); }\n");
    write_file("core/probe.c", "int kiln_probe(float *out) { return !out; }\n");
    write_file("core/abi/symbols", "kiln_fire\nkiln_probe\nkiln_version\n");
    write_file("core/abi/excluded", "kiln_probe\n");
    write_file("clients/potter/names.h", renames);
    write_file("clients/potter/probe.h", "int kiln_probe(float *);\n");
    write_file("clients/baker/kiln-copies.yaml",
               V1 "name: baker\nartifacts:\n"
                  "  - {role: rename_map, path: src/names.h}\n  - {role: declaration_copy, path: "
                  "src/real.h}\n");
    write_file("clients/baker/src/names.h", renames);
    write_file("clients/baker/src/real.h", copies);
}

Test(manifest, another_project_passes_without_a_word_of_miopen)
{
    write_kiln();
    Run run = run_shell("cd clients/baker && \"$ABICHECK\" check-headers --require-provider");
    expect_last_line(run, 0, HEADERS_PASS);
    expect_run(run, 0, "potter");
    expect_run(run, 0, "baker");
    expect_absent(run, "SKIP");
    expect_absent(run, "iopen");
    expect_absent(run, "_impl");

    shell("sed -i 's/$/ \\r/; 1s/^/\\xef\\xbb\\xbf/' abicheck.yaml && mv core/api/kiln/kiln.h .");
    expect_last_line(abicheck("check-headers --require-provider --api kiln.h"), 0, HEADERS_PASS);
}

Test(manifest, another_project_drifts)
{
    static const struct {
        Edit edit;
        int status;
        const char *text;
    } cases[] = {
        {{"core/api/kiln/kiln.h", "KILN_API ", ""}, 1, "export-macro"},
        {{"core/shim/real.h", "long heat", "int heat"}, 1, "copy-signature"},
        {{"core/shim/names.h", "fire_real", "fire_impl"}, 1, "rename-target"},
        {{"core/shim/shim.c", "heat, hours", "hours, heat"}, 1, "stub-forwarding"},
        {{"core/shim/shim.c", "KILN_TRACE", "OTHER"}, 1, "Ask the kiln master."},
        {{"clients/potter/names.h", "fire_real", "version_real"}, 1, "clients/potter/names.h:1"},
        {{"clients/potter/probe.h", "float", "double"}, 1, "clients/potter/probe.h:1"},
        {{"clients/baker/src/names.h", "fire_real", "version_real"}, 1, "baker/src/names.h:1"},
        {{"clients/baker/src/real.h", "(void)", "(int)"}, 1, "baker/src/real.h:2"},
        {{"clients/baker/kiln-copies.yaml", NULL, NULL}, 1, "kiln-copies.yaml"},
        {{"clients/baker/kiln-copies.yaml", NULL, "waivers: []\n"}, 2, "kiln-copies.yaml:6"},
        {{"clients/baker/kiln-copies.yaml", "rename_map", "baseline"}, 2, "kiln-copies.yaml:4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_kiln();
        apply_edits((Edit[MOST_EDITS]){cases[i].edit});
        expect_run(abicheck("check-headers --require-provider # case %zu", i), cases[i].status,
                   cases[i].text);
    }
}

Test(manifest, another_projects_libraries)
{
    write_kiln();
    write_file("core/abi/needed", "libkiln-core.so.4\n");
    build_library("out/libkiln-core.so.4",
                  "int kiln_fire_real(long a, long b) { return a < b; }\n"
                  "int kiln_version_real(void) { return 4; }\n",
                  "core/probe.c -Wl,-soname,libkiln-core.so.4");
    build_library(
        "out/libkiln.so.4", "",
        "core/shim/shim.c '-DKILN_TRACE(...)=' out/libkiln-core.so.4 -Wl,-soname,libkiln.so.4");
    expect_last_line(abicheck("check-wrapper --lib-dir out"), 0,
                     "wrapper public-abi symbol check: PASS");
    build_library("out/glaze-blue.so",
                  "int kiln_version(void); int run(void) { return kiln_version(); }", "");
    expect_failure(abicheck("check-wrapper --lib-dir out"), "plugin-imports", "kiln_version_real");

    expect_run(abicheck("check-installed-headers core/api"), 0, "PASS");
    shell("cp core/shim/names.h core/api/kiln");
    expect_run(abicheck("check-installed-headers core/api"), 1, "names.h:1: kiln_fire_real");
}

Test(manifest, another_projects_ids)
{
    write_kiln();
    write_file("core/programs.cpp",
               "void all() { int next = 9; Add(++next, Bisque{}); Add(++next, Raku{}); }\n");
    write_file("core/menu.cpp", "Menu<Bisque, Raku> menu;\n");
    write_file("core/pick.cpp", "void pick(int n) { switch (n) { case 11: Make<Raku>(); } }\n");
    expect_run(abicheck("check-ids --update"), 0, "abi/programs");
    replace_in_file("core/programs.cpp", "Add(++next, Bisque{});", "");
    Run run = abicheck("check-ids");
    expect_failure(run, "id-moved", "Bisque");
    expect_failure(run, "id-case", "Raku");
}
