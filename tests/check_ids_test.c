/* Persistent IDs: a solver's number is its position in a list. */
#include "support/tree.h"

#include <criterion/criterion.h>
#include <string.h>

#define SOLVERS ROOT "/src/solver.cpp"
#define LISTS ROOT "/src/mlo_dir_conv.cpp"
#define FIN ROOT "/src/fin/fin_interface.cpp"
#define IDS ROOT "/test/public_abi/solver_ids.baseline"

#define BATCH "    RegisterWithSolver<norm::Batch>(registry, ++id, Primitive::Batchnorm);\n"
#define MAX "    Register(registry, ++id, Primitive::Pooling, pooling::Max{}.SolverDbId());\n"
#define FRESH "    Register(registry, ++id, Primitive::Pooling, pooling::Fresh{}.SolverDbId());\n"
#define END "    // New solvers go here.\n"

static void write_sources(void)
{
    scratch_clear();
    write_file(
        SOLVERS,
        "template <class S> void RegisterWithSolver(Registry& registry, uint64_t value, S)\n"
        "{\n    Register(registry, value, S{}.SolverDbId());\n}\n"
        "inline SolverRegistrar::SolverRegistrar(Registry& registry)\n{\n"
        "    uint64_t id = 0; // 0 is not valid\n"
        "    RegisterWithSolver(registry, ++id, conv::Direct{}, miopenConvolutionAlgoDirect);\n"
        "    RegisterWithSolver(\n"
        "        registry, ++id, conv::Tiled<2, 3>{}, miopenConvolutionAlgoWinograd);\n"
        "    ++id; // RegisterWithSolver(registry, ++id, conv::Old{}, "
        "miopenConvolutionAlgoFFT);\n" BATCH "    /* removed */\n    ++id;\n" MAX
        "    RegisterWithSolver(registry, ++id, conv::Gemm{}, miopenConvolutionAlgoGEMM);\n"
        "    Register(registry, ++id, Primitive::Fusion, fusion::Fused().SolverDbId(),\n"
        "             miopenConvolutionAlgoDirect);\n" END "}\n");
    write_file(
        LISTS,
        "static auto GetDirectSolvers()\n{\n"
        "    return miopen::solver::SolverContainer<miopen::solver::conv::Direct, // Was: Old,\n"
        "#if MIOPEN_BACKEND_HIP && MIOPEN_USE_COMPOSABLEKERNEL\n"
        "        miopen::solver::conv::Gemm,\n"
        "#endif\n"
        "        miopen::solver::conv::Tiled<2, 3>>{};\n}\n");
    write_file(FIN, "AnySolver::AnySolver(uint64_t id)\n{\n    switch(id)\n    {\n"
                    "    case 1: SetObject<miopen::solver::conv::Direct>(); break;\n"
                    "    case 2:\n"
                    "        SetObject<miopen::solver::conv::Tiled<2, 3>>();\n"
                    "        break;\n"
                    "    default: throw Unknown(id);\n    }\n}\n");
    write_file(IDS, read_file(ABICHECK_SOURCE_DIR "/tests/formats/ids-v1.baseline"));
}

static void begin(void)
{
    scratch_begin();
    write_sources();
}

TestSuite(check_ids, .init = begin, .fini = scratch_end);

Test(check_ids, a_version_1_baseline_is_read)
{
    Run run = abicheck("check-ids");
    expect_run(run, 0, "8 known");
    expect_absent(run, "warning");
    shell("rm " FIN);
    expect_run(abicheck("check-ids --source-root " ROOT), 0, "8 known");
}

Test(check_ids, update_records_each_number)
{
    shell("rm -r " ROOT "/test");
    expect_run(abicheck("check-ids"), 2, "--update");
    expect_run(abicheck("check-ids --update"), 0, "solver_ids.baseline");
    cr_expect_str_eq(
        run_shell("grep -v '^#' " IDS).output,
        "abicheck-ids 1\n1 conv::Direct\n2 conv::Tiled<2,3>\n3 (retired)\n4 norm::Batch\n"
        "5 (retired)\n6 pooling::Max\n7 conv::Gemm\n8 fusion::Fused\nend\n");
    const char *first = read_file(IDS);
    expect_run(abicheck("check-ids --update"), 0, NULL);
    cr_expect_str_eq(read_file(IDS), first);
}

Test(check_ids, appending_and_retiring_pass)
{
    replace_in_file(SOLVERS, END, FRESH);
    replace_in_file(SOLVERS, MAX, "    ++id;\n");
    Run run = abicheck("check-ids");
    expect_run(run, 0, "PASS");
    expect_absent(run, "warning");
}

Test(check_ids, faults_and_doubts)
{
    static const struct {
        int status;
        const char *rule, *text;
        Edit edits[MOST_EDITS];
    } cases[] = {
        {1, "id-moved", "norm::Batch", {{SOLVERS, BATCH, ""}}},
        {1, "id-moved", "pooling::Fresh", {{SOLVERS, BATCH, FRESH BATCH}}},
        {1, "id-moved", "pooling::Max", {{SOLVERS, "    /* removed */\n    ++id;\n", ""}}},
        {1, "id-moved", "pooling::Max", {{SOLVERS, MAX, "++id;\n"}, {SOLVERS, END, MAX}}},
        {1, "id-moved", "conv::Direct", {{SOLVERS, "id = 0;", "id = 1;"}}},
        {1, "id-duplicate", "pooling::Max", {{SOLVERS, END, MAX}}},
        {0, "id-reused", "pooling::Fresh", {{SOLVERS, MAX, FRESH}}},
        {0, "id-reused", "pooling::Fresh", {{SOLVERS, "    /* removed */\n    ++id;\n", FRESH}}},
        {1, "id-unregistered", "Newcomer", {{LISTS, "#endif", "conv::Newcomer,\n#endif"}}},
        {1, "id-unregistered", "Tiled<2,4>", {{LISTS, "<2, 3>", "<2, 4>"}}},
        {0, "id-unlisted", "conv::Gemm", {{LISTS, "miopen::solver::conv::Gemm,", ""}}},
        {1, "id-case", "Tiled<2,3>", {{FIN, "case 2", "case 3"}}},
        {1, "id-case", "Unknown", {{FIN, "conv::Direct", "conv::Unknown"}}},
        {2, "ERROR: ", "solver.cpp", {{SOLVERS, MAX, "#if HIP\n" MAX "#endif\n"}}},
        {2, "ERROR: ", "solver.cpp", {{SOLVERS, NULL, NULL}}},
        {2, "ERROR: ", "version 2", {{IDS, "ids 1", "ids 2"}}},
        {2, "ERROR: ", "solver_ids.baseline", {{IDS, "\nend\n", "\n"}}},
        {2, "ERROR: ", "solver_ids.baseline:6", {{IDS, "4 norm", "<<<<<<< HEAD\n4 norm"}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_sources();
        apply_edits(cases[i].edits);
        Run run = abicheck("check-ids # case %zu", i);
        expect_run(run, cases[i].status, cases[i].rule);
        expect_run(run, cases[i].status, cases[i].text);
    }
}

Test(check_ids, a_shift_names_its_cause_and_not_every_effect)
{
    replace_in_file(SOLVERS, BATCH, FRESH BATCH);
    Run run = abicheck("check-ids");
    expect_failure(run, "id-moved", place_of(SOLVERS, FRESH));
    expect_absent(run, "Gemm");
    expect_absent(run, "Fused");
}

Test(check_ids, cases_left_behind_by_a_shift_are_counted_until_it_is_accepted)
{
    replace_in_file(SOLVERS, "// 0 is not valid\n", "\n" FRESH);
    Run run = abicheck("check-ids");
    expect_run(run, 1, "leaves 2 cases in fin_interface.cpp");
    expect_absent(run, "case 2");
    expect_failure(abicheck("check-ids --update --force"), "id-case", "Tiled<2,3>");
}

Test(check_ids, recording_a_renumbering_needs_force)
{
    const char *before = read_file(IDS);
    replace_in_file(SOLVERS, BATCH, "");
    expect_run(abicheck("check-ids --update"), 1, "--force");
    cr_expect_str_eq(read_file(IDS), before);
    expect_run(abicheck("check-ids --update --force"), 0, NULL);
    cr_expect(strstr(read_file(IDS), "\n5 pooling::Max\n"));
    expect_run(abicheck("check-ids"), 0, "PASS");
}

Test(check_ids, against_a_git_ref_needs_no_baseline)
{
    shell("rm " IDS);
    commit_all();
    shell("git tag released");
    expect_run(abicheck("check-ids --against released"), 0, "PASS");
    replace_in_file(SOLVERS, BATCH, "");
    commit_all();
    expect_failure(abicheck("check-ids --against released"), "id-moved", "norm::Batch");
    expect_run(abicheck("check-ids --against HEAD"), 0, "PASS");
    expect_run(abicheck("check-ids --against unknown"), 2, "unknown");
    expect_run(abicheck("check-ids --against=--help"), 2, "--help: is not a git revision");
}

Test(check_ids, windows_files_give_the_same_result)
{
    Run clean = abicheck("check-ids");
    shell("find . -type f -exec sed -i 's/$/\\r/; 1s/^/\\xef\\xbb\\xbf/' {} +");
    Run run = abicheck("check-ids");
    expect_run(run, 0, "PASS");
    cr_expect_str_eq(run.output, clean.output);
}
