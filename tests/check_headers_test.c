/* The source rules, each broken in one way at a time. */
#include "support/tree.h"

#include <criterion/criterion.h>

TestSuite(check_headers, .init = scratch_begin, .fini = scratch_end);

typedef struct Drift {
    const char *what;
    const char *rule, *culprit;
    Edit edits[MOST_EDITS];
} Drift;

typedef struct Change {
    const char *what;
    Edit edits[MOST_EDITS];
} Change;

/* The label ends up in the failure message, as a comment on the command. */
static Run check_edited(TreeLayout layout, const char *what, const Edit *edits)
{
    write_tree(layout);
    apply_edits(edits);
    return abicheck("check-headers --require-provider # %s", what);
}

static void expect_drifts(TreeLayout layout, const Drift *drifts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        expect_failure(check_edited(layout, drifts[i].what, drifts[i].edits), drifts[i].rule,
                       drifts[i].culprit);
}

static void expect_harmless(const Change *changes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        expect_last_line(check_edited(TREE_B, changes[i].what, changes[i].edits), 0, HEADERS_PASS);
}

Test(check_headers, every_layout_passes_with_nothing_skipped)
{
    for (TreeLayout layout = TREE_A; layout <= TREE_D2; layout++) {
        write_tree(layout);
        Run run = abicheck("check-headers --require-provider # layout %d", (int)layout);
        expect_last_line(run, 0, HEADERS_PASS);
        expect_run(run, 0, layout == TREE_D2 ? "8 routable" : "5 routable");
        expect_run(run, 0, "1 exempt");
        expect_absent(run, "SKIP:");
        expect_absent(run, "warning");
        cr_expect_str_empty(run.errors);
    }
}

Test(check_headers, public_header_drift)
{
    static const Drift drifts[] = {
        {"no export macro",
         "export-macro",
         "miopenScale",
         {{PUBLIC_H, "MIOPEN_EXPORT miopenStatus_t miopenScale", "miopenStatus_t miopenScale"}}},
        {"outside extern C",
         "c-linkage",
         "miopenScale",
         {{PUBLIC_H, SCALE_PUBLIC, ""},
          {PUBLIC_H, "}\n#endif\n#endif", "}\n#endif\n" SCALE_PUBLIC "#endif"}}},
        {"new function",
         "stub-names",
         "miopenFresh",
         {{PUBLIC_H, SCALE_PUBLIC,
           SCALE_PUBLIC "MIOPEN_EXPORT miopenStatus_t miopenFresh(void);\n"}}},
        {"dead declaration",
         "copy-names",
         "miopenScale",
         {{PUBLIC_H, SCALE_PUBLIC, "#if 0\n" SCALE_PUBLIC "#endif\n"}}},
        {"not in the baseline",
         "baseline-headers",
         "miopenScale",
         {{BASELINE, "miopenScale\n", ""}}},
        {"only in the baseline",
         "baseline-headers",
         "miopenGone",
         {{BASELINE, NULL, "miopenGone\n"}}},
        {"beta, not in the baseline",
         "baseline-headers",
         "miopenJoin_V2",
         {{BASELINE, "miopenJoin_V2\n", ""}}},
        {"public and excluded",
         "baseline-headers",
         "miopenScale",
         {{EXCLUDED, NULL, "miopenScale\n"}}},
    };
    expect_drifts(TREE_B, drifts, COUNT_OF(drifts));
}

Test(check_headers, declaration_copy_drift)
{
    static const Drift drifts[] = {
        {"no suffix",
         "copy-suffix",
         "miopenBare",
         {{IMPL_H, NULL, "extern \"C\" int miopenBare(int n);\n"}}},
        {"missing", "copy-names", "miopenScale", {{IMPL_H, SCALE_IMPL, ""}}},
        {"commented out", "copy-names", "miopenScale", {{IMPL_H, SCALE_IMPL, "// " SCALE_IMPL}}},
        {"left over",
         "copy-names",
         "miopenGone",
         {{IMPL_H, NULL, "extern \"C\" int miopenGone_impl(int n);\n"}}},
        {"C++ linkage",
         "c-linkage",
         "miopenScale",
         {{IMPL_H, "extern \"C\" miopenStatus_t miopenScale", "miopenStatus_t miopenScale"}}},
        {"wider", "copy-signature", "miopenScale", {{IMPL_H, "int rows", "long rows"}}},
        {"unsigned", "copy-signature", "miopenScale", {{IMPL_H, "int rows", "unsigned rows"}}},
        {"pointer", "copy-signature", "miopenScale", {{IMPL_H, "int rows", "int* rows"}}},
        {"one fewer", "copy-signature", "miopenScale", {{IMPL_H, "int rows, ", ""}}},
        {"variadic",
         "copy-signature",
         "miopenScale",
         {{IMPL_H, "int columns", "int columns, ..."}}},
        {"result",
         "copy-signature",
         "miopenScale",
         {{IMPL_H, "miopenStatus_t miopenScale", "void miopenScale"}}},
        {"inner const",
         "copy-signature",
         "miopenJoin_V2",
         {{IMPL_H, "const void* const*", "const void**"}}},
    };
    expect_drifts(TREE_A, drifts, COUNT_OF(drifts));
    expect_drifts(TREE_D2, drifts, COUNT_OF(drifts));
}

Test(check_headers, rename_drift)
{
    static const Drift drifts[] = {
        {"missing", "rename-names", "miopenScale", {{RENAME_H, SCALE_RENAME, ""}}},
        {"left over",
         "rename-names",
         "miopenGone",
         {{RENAME_H, NULL, "#define miopenGone miopenGone_impl\n"}}},
        {"dead",
         "rename-names",
         "miopenScale",
         {{RENAME_H, SCALE_RENAME, "#if 0\n" SCALE_RENAME "#endif\n"}}},
        {"undone", "rename-names", "miopenScale", {{RENAME_H, NULL, "#undef miopenScale\n"}}},
        {"misrouted",
         "rename-target",
         "miopenFold_impl",
         {{RENAME_H, "miopenScale_impl", "miopenFold_impl"}}},
        {"function-like",
         "rename-target",
         "miopenScale",
         {{RENAME_H, "miopenScale ", "miopenScale() "}}},
        {"mirror lacks it", "provider-renames", "miopenScale", {{MIRROR, SCALE_RENAME, ""}}},
        {"mirror misroutes",
         "provider-renames",
         "miopenScale",
         {{MIRROR, "miopenScale_impl", "miopenFold_impl"}}},
        {"mirror undoes it",
         "provider-renames",
         "miopenScale",
         {{MIRROR, NULL, "#undef miopenScale\n"}}},
        {"mirror has more",
         "provider-renames",
         "miopenGone",
         {{MIRROR, NULL, "#define miopenGone miopenGone_impl\n"}}},
    };
    expect_drifts(TREE_B, drifts, COUNT_OF(drifts));
    expect_drifts(TREE_C, drifts, COUNT_OF(drifts));
}

Test(check_headers, stub_drift)
{
    static const Drift drifts[] = {
        {"missing", "stub-names", "miopenScale", {{WRAPPER, SCALE_STUB, ""}}},
        {"dead",
         "stub-names",
         "miopenScale",
         {{WRAPPER, SCALE_STUB, "#if 0\n" SCALE_STUB "#endif\n"}}},
        {"only declared", "stub-names", "miopenScale", {{WRAPPER, SCALE_STUB, SCALE_HEAD ";\n"}}},
        {"stray",
         "stub-names",
         "miopenStray",
         {{WRAPPER, NULL, "extern \"C\" int miopenStray(int n) { return n; }\n"}}},
        {"stray, with braces",
         "stub-names",
         "miopenStray",
         {{WRAPPER, NULL,
           "extern \"C\" int miopenStray(int n) { { return [&] { return n; }(); } }\n"}}},
        {"stray, in a block",
         "stub-names",
         "miopenStray",
         {{WRAPPER, NULL, "extern \"C\" {\nint miopenStray() { return 0; }\n}\n"}}},
        {"signature", "stub-signature", "miopenScale", {{WRAPPER, "int rows", "short rows"}}},
        {"static",
         "c-linkage",
         "miopenScale",
         {{WRAPPER, "extern \"C\" miopenStatus_t miopenScale",
           "static miopenStatus_t miopenScale"}}},
    };
    expect_drifts(TREE_B, drifts, COUNT_OF(drifts));
}

Test(check_headers, stubs_must_forward_exactly)
{
    static const char *const endings[] = {
        "return miopenFold_impl(handle, rows, columns);",
        "miopenDestroy_impl(handle); return " SCALE_CALL ";",
        "return miopenScale_impl(handle, columns, rows);",
        "return miopenScale_impl(handle, rows, rows);",
        "return miopenScale_impl(handle, rows, 0);",
        "return miopenScale_impl(handle, rows + 1, columns);",
        "return miopenScale_impl(handle, rows);",
        "rows = 0; return " SCALE_CALL ";",
        "return miopenScale(handle, rows, columns);",
        "return miopenStatusSuccess;",
        "return miopenStatusSuccess; // " SCALE_CALL,
        "return miopenStatusSuccess; return " SCALE_CALL ";",
        SCALE_CALL "; return miopenStatusSuccess;",
        "(void)" SCALE_CALL "; return {};",
        "return (miopenStatus_t)!" SCALE_CALL ";",
        "return miopenStatus_t(" SCALE_CALL " & 1);",
        "auto status = " SCALE_CALL "; return miopenStatus_t(-status);",
        "auto status = " SCALE_CALL "; return miopenStatusSuccess;",
        "auto status = " SCALE_CALL "; status = miopenStatusSuccess; return status;",
    };
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        Edit edits[MOST_EDITS] = {{WRAPPER, SCALE_RETURN, formatted("    %s\n", endings[i])}};
        expect_failure(check_edited(TREE_B, endings[i], edits), "stub-forwarding", "miopenScale");
    }
}

Test(check_headers, stubs_must_dispatch_once)
{
    static const char *const openings[] = {
        "",
        "// MIOPEN_WRAPPER_DISPATCH(miopenScale);",
        "const char* text = \"MIOPEN_WRAPPER_DISPATCH(miopenScale)\";",
        "MIOPEN_WRAPPER_DISPATCH(miopenFold);",
        "MIOPEN_WRAPPER_FORWARD(miopenFold, f());",
        "MIOPEN_WRAPPER_DISPATCH(miopenScale); MIOPEN_WRAPPER_DISPATCH(miopenScale);",
        "MIOPEN_WRAPPER_DISPATCH(miopenScale); MIOPEN_WRAPPER_FORWARD(miopenScale, f());",
        "MIOPEN_WRAPPER_DISPATCH(miopenScale, rows);",
        "MIOPEN_WRAPPER_DISPATCH();",
        "MIOPEN_WRAPPER_FORWARD(miopenScale);",
        "return miopenScale_impl(handle, rows, columns); MIOPEN_WRAPPER_DISPATCH(miopenScale);",
        "if(false) { MIOPEN_WRAPPER_DISPATCH(miopenScale); }",
    };
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        Edit edits[MOST_EDITS] = {{WRAPPER, SCALE_DISPATCH, formatted("    %s\n", openings[i])}};
        expect_failure(check_edited(TREE_B, openings[i], edits), "stub-dispatch", "miopenScale");
    }
    static const Drift drifts[] = {
        {"dead",
         "stub-dispatch",
         "miopenScale",
         {{WRAPPER, SCALE_DISPATCH, "#if 0\n" SCALE_DISPATCH "#endif\n"}}},
        {"the exempt stub dispatches",
         "stub-dispatch",
         "miopenGetErrorString",
         {{WRAPPER, "    const char* const text",
           "    MIOPEN_WRAPPER_DISPATCH(miopenGetErrorString);\n    const char* const text"}}},
        {"the exempt stub is gone",
         "stub-dispatch",
         "miopenGetErrorString",
         {{WRAPPER, "miopenGetErrorString(", "miopenOtherString("}}},
    };
    expect_drifts(TREE_B, drifts, COUNT_OF(drifts));
}

Test(check_headers, wrapper_only_drift)
{
    static const Drift drifts[] = {
        {"not listed",
         "wrapper-only-list",
         "miopenPeekError",
         {{WRAPPER_ONLY, "miopenPeekError", ""}}},
        {"only listed", "wrapper-only-list", "miopenGone", {{WRAPPER_ONLY, NULL, "miopenGone\n"}}},
        {"in both headers",
         "wrapper-only-overlap",
         "miopenScale",
         {{FORWARDING_H, "#endif", SCALE_PUBLIC "#endif"}}},
        {"no stub",
         "stub-names",
         "miopenPeekError",
         {{WRAPPER, "extern \"C\" miopenStatus_t miopenPeekError", "static miopenStatus_t peek"}}},
        {"signature",
         "stub-signature",
         "miopenPeekError",
         {{WRAPPER, "miopenStatus_t* last", "int* last"}}},
        {"dispatches",
         "wrapper-only-body",
         "miopenPeekError",
         {{WRAPPER, "return *last;", "MIOPEN_WRAPPER_DISPATCH(miopenPeekError); return *last;"}}},
        {"forwards",
         "wrapper-only-body",
         "miopenPeekError",
         {{WRAPPER, "return *last;", "return miopenPeekError_impl(last);"}}},
    };
    expect_drifts(TREE_B, drifts, COUNT_OF(drifts));
    expect_drifts(TREE_C, drifts, COUNT_OF(drifts));
}

Test(check_headers, range_function_drift)
{
    static const Drift drifts[] = {
        {"provider's parameter",
         "shared-declarations",
         FORWARD_RANGE,
         {{PROVIDER_API, "size_t* most", "int* most"}}},
        {"provider's result",
         "shared-declarations",
         DATA_RANGE,
         {{PROVIDER_API, "miopenStatus_t " DATA_RANGE, "void " DATA_RANGE}}},
        {"test's parameter",
         "shared-declarations",
         FORWARD_RANGE,
         {{RANGE_TEST, "size_t*, size_t*", "size_t, size_t*"}}},
        {"definition's parameter",
         "shared-declarations",
         FORWARD_RANGE,
         {{RANGES, "size_t* least", "float* least"}}},
        {"commented out",
         "shared-declarations",
         DATA_RANGE,
         {{PROVIDER_API, "miopenStatus_t " DATA_RANGE, "// miopenStatus_t " DATA_RANGE}}},
        {"a call is no declaration",
         "shared-declarations",
         FORWARD_RANGE,
         {{RANGE_TEST, FORWARD_RANGE, "other"}}},
        {"not defined", "shared-declarations", WEIGHTS_RANGE, {{RANGES, WEIGHTS_RANGE, "other"}}},
        {"unknown name",
         "shared-declarations",
         "Sideways",
         {{PROVIDER_API, NULL,
           "extern \"C\" int miopenConvolutionSidewaysGetWorkSpaceSizeRange();\n"}}},
        {"C++ linkage",
         "c-linkage",
         FORWARD_RANGE,
         {{PROVIDER_API, "extern \"C\" {", "namespace provider {"}}},
    };
    expect_drifts(TREE_B, drifts, COUNT_OF(drifts));
}

Test(check_headers, layout_d2_wraps_the_internal_header)
{
    static const Drift drifts[] = {
        {"internal signature",
         "copy-signature",
         FORWARD_RANGE,
         {{INTERNAL_H, "size_t* most", "int* most"}}},
        {"new internal function",
         "stub-names",
         "miopenInner",
         {{INTERNAL_H, NULL, "MIOPEN_EXPORT extern \"C\" miopenStatus_t miopenInner(int n);\n"}}},
        {"swapped in a generated stub",
         "stub-forwarding",
         FORWARD_RANGE,
         {{PASSTHROUGH, "least, most", "most, least"}}},
    };
    expect_drifts(TREE_D2, drifts, COUNT_OF(drifts));
}

Test(check_headers, legal_stub_bodies)
{
    static const char *const bodies[] = {
        SCALE_DISPATCH "const miopenStatus_t status = " SCALE_CALL "; return status;",
        SCALE_DISPATCH "miopenStatus_t status; status = " SCALE_CALL
                       "; Log(status); return status;",
        SCALE_DISPATCH "return (" SCALE_CALL ");",
        SCALE_DISPATCH "return ::" SCALE_CALL ";",
        SCALE_DISPATCH "return miopenScale_impl(\n handle, /* height */ rows,\n columns);",
        SCALE_DISPATCH "try { return " SCALE_CALL "; } catch(...) { return miopenStatusBadParm; }",
        "if(rows < 0) { return miopenStatusBadParm; }\n" SCALE_DISPATCH SCALE_RETURN,
        "if(rows < 0) return miopenStatusBadParm;\n" SCALE_DISPATCH SCALE_RETURN,
        "auto area = [&] { return rows * columns; };\n" SCALE_DISPATCH SCALE_RETURN,
        "Log(\"/* }\", '}', R\"x(\" } miopenFold_impl( )x\");\n" SCALE_DISPATCH SCALE_RETURN,
        "MIOPEN_WRAPPER_FORWARD(miopenScale, Go<1, 2>(columns, Kind{1, 2}));\n" SCALE_RETURN,
    };
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        Edit edits[MOST_EDITS] = {{WRAPPER, SCALE_DISPATCH SCALE_RETURN, bodies[i]}};
        expect_last_line(check_edited(TREE_B, formatted("body %zu", i), edits), 0, HEADERS_PASS);
    }
}

Test(check_headers, respellings_are_the_same_type)
{
    static const Change changes[] = {
        {"signed", {{IMPL_H, "int rows", "signed rows"}}},
        {"top-level const", {{IMPL_H, "int rows", "int const rows"}}},
        {"unnamed", {{IMPL_H, "int rows, int columns", "int, int"}}},
        {"unsigned int", {{IMPL_H, "unsigned count", "int unsigned count"}}},
        {"east const", {{IMPL_H, "const void* const*", "void const *const *"}}},
        {"array for pointer", {{IMPL_H, "const void* const* parts", "const void* const parts[]"}}},
        {"typedef spelt out", {{IMPL_H, "miopenHandle_t* handle", "struct miopenHandle** handle"}}},
        {"default kept", {{IMPL_H, "int axis", "int axis = -1"}}},
        {"attribute", {{IMPL_H, "int columns)", "int columns) __attribute__((nonnull(1)))"}}},
        {"linkage block",
         {{IMPL_H, SCALE_IMPL,
           "extern \"C\" {\nmiopenStatus_t miopenScale_impl" SCALE_PARAMETERS ";\n}\n"}}},
        {"continued rename", {{RENAME_H, "miopenScale ", "miopenScale \\\n\t"}}},
        {"comment after a rename", {{MIRROR, "miopenScale_impl", "miopenScale_impl // NOLINT"}}},
        {"include guard",
         {{MIRROR, "#pragma once\n", "#ifndef MIRROR_H\n#define MIRROR_H\n"},
          {MIRROR, NULL, "#endif\n"}}},
        {"local helpers",
         {{WRAPPER, NULL,
           "namespace { int One() { return 1; } }\nstatic int Two() { return 2; }\n"}}},
        {"dead declaration",
         {{FORWARDING_H, NULL,
           "#ifndef __cplusplus\nMIOPEN_EXPORT int miopenDead(void);\n#endif\n"}}},
        {"calls of a range function",
         {{RANGE_TEST, NULL,
           "int f() { " DATA_RANGE "(a, b, c); return " DATA_RANGE "(a, b, c); }\n"}}},
        {"lists are sets", {{BASELINE, NULL, "\n  # again\n\t miopenScale  \nmiopenCreate"}}},
    };
    expect_harmless(changes, COUNT_OF(changes));
}

Test(check_headers, callback_and_array_parameters_are_compared)
{
    static const char *const parameters = "int (*rows)(void*, ...), const float columns[3][4]";
    const char *paths[] = {PUBLIC_H, IMPL_H, WRAPPER};
    write_tree(TREE_B);
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        replace_in_file(paths[i], "int rows, int columns", parameters);
    expect_last_line(abicheck("check-headers"), 0, HEADERS_PASS);
    replace_in_file(IMPL_H, "(void*, ...)", "(void*)");
    expect_failure(abicheck("check-headers"), "copy-signature", "miopenScale");
    replace_in_file(WRAPPER, "[3][4]", "[3][5]");
    expect_failure(abicheck("check-headers"), "stub-signature", "miopenScale");
}

Test(check_headers, doubtful_things_only_warn)
{
    write_tree(TREE_B);
    replace_in_file(IMPL_H, "int rows", "int height");
    replace_in_file(IMPL_H, "int axis", "int axis = 7");
    Run run = abicheck("check-headers");
    expect_last_line(run, 0, HEADERS_PASS);
    expect_run(run, 0, "parameter-spelling");
    expect_run(run, 0, "height");
    expect_run(run, 0, "miopenJoin_V2");

    append_file(WRAPPER, "#error unfinished\n");
    expect_run(abicheck("check-headers"), 0, "error-directive");
}

Test(check_headers, a_finding_shows_both_sides_and_a_remedy)
{
    write_tree(TREE_B);
    replace_in_file(IMPL_H, "int rows", "long rows");
    Run run = abicheck("check-headers");
    expect_last_line(run, 1, HEADERS_FAIL);
    expect_run(run, 1, place_of(IMPL_H, "long rows"));
    expect_run(run, 1, place_of(PUBLIC_H, "int rows"));
    expect_run(run, 1, "expected");
    expect_run(run, 1, "actual");
    expect_run(run, 1, "--fix");
    cr_expect_str_empty(run.errors);
}

Test(check_headers, a_failed_rule_does_not_stop_later_ones)
{
    Edit edits[MOST_EDITS] = {
        {IMPL_H, SCALE_IMPL, ""},
        {WRAPPER, "MIOPEN_WRAPPER_DISPATCH(miopenCreate);", ""},
        {PROVIDER_API, "size_t* most", "int* most"},
    };
    Run run = check_edited(TREE_B, "three faults", edits);
    expect_failure(run, "copy-names", "miopenScale");
    expect_failure(run, "stub-dispatch", "miopenCreate");
    expect_failure(run, "shared-declarations", FORWARD_RANGE);
}

Test(check_headers, generated_files_are_mended_by_their_generator)
{
    static const Edit edits[][MOST_EDITS] = {
        {{IMPL_H, "int rows", "long rows"}},
        {{IMPL_H, SCALE_IMPL, ""}},
        {{MIRROR, SCALE_RENAME, ""}},
        {{PASSTHROUGH, SCALE_STUB, ""}},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        expect_run(check_edited(TREE_C, edits[i][0].path, edits[i]), 1,
                   "generate_wrapper_sources.py");
    expect_absent(check_edited(TREE_B, "written by hand in B", edits[0]), "generator");

    Edit by_hand[MOST_EDITS] = {{WRAPPER, "(handle, left, right)", "(handle, right, left)"}};
    Run run = check_edited(TREE_C, "written by hand in C", by_hand);
    expect_failure(run, "stub-forwarding", "miopenFold");
    expect_absent(run, "generator");
}

Test(check_headers, unreadable_declarations_are_errors_with_a_line)
{
    static const struct {
        Edit edits[MOST_EDITS];
        const char *marker;
    } cases[] = {
        {{{PUBLIC_H, "int rows, int", "int rows,, int"}}, "rows,,"},
        {{{IMPL_H, "int rows", "int @rows"}}, "@rows"},
        {{{IMPL_H, NULL, "/* never closed\n"}}, "never closed"},
        {{{IMPL_H, NULL, "#if 1 // never closed\n"}}, "never closed"},
        {{{IMPL_H, NULL, "/* twice */ " SCALE_IMPL}}, "twice"},
        {{{PUBLIC_H, SCALE_PUBLIC, SCALE_PUBLIC "/* twice */ " SCALE_PUBLIC}}, "twice"},
        {{{WRAPPER, NULL, "/* twice */ " SCALE_STUB}}, "twice"},
        {{{RENAME_H, NULL, "#define miopenScale twice\n"}}, "twice"},
        {{{PROVIDER_API, NULL, "extern \"C\" int " DATA_RANGE "(int conflict);\n"}}, "conflict"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run run = check_edited(TREE_B, cases[i].marker, cases[i].edits);
        expect_run(run, 2, place_of(cases[i].edits[0].path, cases[i].marker));
        expect_run(run, 2, "ERROR: ");
        expect_absent(run, "consistency check:");
    }
    write_tree(TREE_B);
    write_file(PUBLIC_H, "/* nothing is exported */\n");
    expect_run(abicheck("check-headers"), 2, "miopen.h");
}

Test(check_headers, a_stub_that_names_its_parameters_in_another_order_is_caught)
{
    Edit edits[MOST_EDITS] = {{WRAPPER, "int rows, int columns", "int columns, int rows"}};
    expect_failure(check_edited(TREE_B, "swapped names", edits), "stub-forwarding", "miopenScale");
}

/* config.h is made by the build, so nobody can tell from a checkout which branch is taken. */
Test(check_headers, a_declaration_under_an_undecided_if_counts_as_present)
{
    Edit edits[MOST_EDITS] = {
        {PUBLIC_H, SCALE_PUBLIC, "#if MIOPEN_BACKEND_HIP\n" SCALE_PUBLIC "#endif\n"}};
    Run run = check_edited(TREE_B, "undecided", edits);
    expect_last_line(run, 0, HEADERS_PASS);
    expect_run(run, 0, "undetermined");
    replace_in_file(IMPL_H, "int rows", "long rows");
    expect_failure(abicheck("check-headers"), "copy-signature", "miopenScale");
    expect_failure(abicheck("check-headers -D MIOPEN_BACKEND_HIP=0"), "stub-names", "miopenScale");
}

Test(check_headers, a_range_definition_may_open_its_file)
{
    write_tree(TREE_B);
    shell("sed -i 1,3d " RANGES);
    expect_last_line(abicheck("check-headers --require-provider"), 0, HEADERS_PASS);
}
