/* What a library exports and imports beside its API. */
#include "support/tree.h"

#include <criterion/criterion.h>

static void begin(void)
{
    scratch_begin();
    write_file("baseline", "zap_run\n");
    write_file("leaks", "");
    write_file("lib.cpp",
               "extern \"C\" void gpuMalloc(), gpuMallocAsync();\n"
               "namespace gpu { void reset(int); }\n"
               "extern \"C\" void zap_run() { gpuMalloc(); gpuMallocAsync(); gpu::reset(0); }\n"
               "extern \"C\" { void sqlite_open() {} void sqlite_close() {} int stray_data; }\n"
               "namespace boost { void a() {} void b() {} namespace io { void c() {} } }\n");
    build_library("libgpu.so.6", "", "");
    build_library("lib.so", "", "lib.cpp libgpu.so.6");
}

TestSuite(hygiene, .init = begin, .fini = scratch_end);

static Run check_with(const char *keys, const char *flags)
{
    write_file("abicheck.yaml", formatted("version: 1\nnames: {public: [zap_*]}\nartifacts:\n"
                                          "  - {role: baseline, path: baseline}\n"
                                          "  - {role: accepted_leaks, path: leaks}\n%s\n",
                                          keys));
    return abicheck("check lib.so %s # %s", flags, keys);
}

Test(hygiene, leaks_are_summed_by_namespace_or_prefix)
{
    Run run = check_with("exports: {allow: [zap_*]}", "");
    expect_failure(run, "export-leak", "6 leaked exports");
    expect_run(run, 1, "3 boost");
    expect_run(run, 1, "2 sqlite");
    expect_run(run, 1, "boost::io::c()");
    expect_run(run, 1, "stray_data");
    expect_run(check_with("exports: {allow: [zap_*, 'boost::*', sqlite_*, stray_data]}", ""), 0,
               "only allowed names");
}

Test(hygiene, only_new_leaks_fail)
{
    write_file("leaks",
               "_ZN5boost1aEv\n_ZN5boost1bEv\n_ZN5boost2io1cEv\nsqlite_open\nstray_data\n");
    Run run = check_with("exports: {allow: [zap_*]}", "");
    expect_failure(run, "export-leak", "sqlite_close");
    expect_absent(run, "sqlite_open");
    append_file("leaks", "sqlite_close\n");
    expect_run(check_with("exports: {allow: [zap_*]}", ""), 0, "6 accepted");
}

Test(hygiene, update_accepts_todays_leaks)
{
    expect_run(check_with("exports: {allow: [zap_*]}", "--update"), 0, NULL);
    expect_run(check_with("exports: {allow: [zap_*]}", ""), 0, "6 accepted");
}

Test(hygiene, the_level_can_be_lowered)
{
    expect_run(check_with("exports: {allow: [zap_*], leaks: warn}", ""), 0, "sqlite_open");
    expect_run(check_with("exports: {allow: [zap_*], leaks: note}", ""), 0, "NOTE: 6 leaked");
}

Test(hygiene, forbidden_imports)
{
    Run run = check_with("imports: {forbid: [gpuMalloc, gpuFree, 'gpu::*']}", "");
    expect_failure(run, "forbidden-import", "gpuMalloc");
    expect_run(run, 1, "gpu::reset(int)");
    expect_absent(run, "gpuMallocAsync");
    expect_run(check_with("imports: {forbid: [gpuFree, sqlite_open]}", ""), 0,
               "no forbidden function");
}

Test(hygiene, forbidden_libraries)
{
    expect_failure(check_with("imports: {forbid_needed: [libgpu.so*]}", ""), "forbidden-needed",
                   "libgpu.so.6");
    expect_run(check_with("imports: {forbid_needed: [libgpu2*]}", ""), 0, "no forbidden library");
}

Test(hygiene, miopens_leaks_are_only_a_note)
{
    write_file("baseline", "miopenRun\n");
    build_library("lib.so", "", "lib.cpp -Dzap_run=miopenRun -Wl,-soname,libMIOpen.so.1");
    expect_run(abicheck("check lib.so --baseline baseline"), 0, "NOTE: 6 leaked");
}
