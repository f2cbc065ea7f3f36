#include "support/tree.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

typedef struct Function {
    const char *result, *name, *parameters, *arguments;
    const char *body; /* Of a stub with logic of its own, which no generator writes. */
} Function;

#define RANGE_PARAMETERS "(const miopenHandle_t handle, size_t* least, size_t* most)"

/* The public entry points, then the three that only layout D2 wraps. */
static const Function functions[] = {
    {"const char*", "miopenGetErrorString", "(miopenStatus_t error)", NULL,
     "    const char* const text = miopenGetErrorString_impl(error);\n"
     "    if(const char* const tagged = ::route::Tag(error, text))\n"
     "        return tagged;\n"
     "    return text;\n"},
    {"miopenStatus_t", "miopenCreate", "(miopenHandle_t* handle)", "handle", NULL},
    {"miopenStatus_t", "miopenDestroy", "(miopenHandle_t handle)", NULL,
     "    ::route::Forget(handle);\n"
     "    MIOPEN_WRAPPER_DISPATCH(miopenDestroy);\n"
     "    return miopenDestroy_impl(handle);\n"},
    {"miopenStatus_t", "miopenScale", SCALE_PARAMETERS, "handle, rows, columns", NULL},
    {"miopenStatus_t", "miopenFold", "(miopenHandle_t handle, int left, int right)", NULL,
     "    MIOPEN_WRAPPER_FORWARD(\n"
     "        miopenFold, // the other side takes them the other way round\n"
     "        ::route::Fold(handle, right, left));\n"
     "    return miopenFold_impl(handle, left, right);\n"},
    {"miopenStatus_t", "miopenJoin_V2", "(const void* const* parts, unsigned count, int axis)",
     "parts, count, axis", NULL},
    {"miopenStatus_t", FORWARD_RANGE, RANGE_PARAMETERS, "handle, least, most", NULL},
    {"miopenStatus_t", DATA_RANGE, RANGE_PARAMETERS, "handle, least, most", NULL},
    {"miopenStatus_t", WEIGHTS_RANGE, RANGE_PARAMETERS, "handle, least, most", NULL},
};
enum { PUBLIC_COUNT = 6 };

static const char public_header[] =
    "#ifndef MIOPEN_GUARD_MIOPEN_H_\n"
    "#define MIOPEN_GUARD_MIOPEN_H_\n"
    "#include <stddef.h>\n"
    "#include <miopen/config.h>\n"
    "#include <miopen/export.h>\n"
    "#define MIOPEN_DECLARE_OBJECT(name) \\\n"
    "    struct name {};                 \\\n"
    "    typedef struct name* name##_t;\n"
    "#ifdef __cplusplus\n"
    "extern \"C\" {\n"
    "#endif\n"
    "MIOPEN_DECLARE_OBJECT(miopenHandle)\n"
    "typedef enum { miopenStatusSuccess = 0, miopenStatusBadParm = 3 } miopenStatus_t;\n"
    "/*! @brief Not a declaration: MIOPEN_EXPORT miopenStatus_t miopenGhost(int); */\n"
    "MIOPEN_EXPORT const char* miopenGetErrorString(miopenStatus_t error);\n"
    "MIOPEN_EXPORT miopenStatus_t miopenCreate(miopenHandle_t* handle);\n"
    "MIOPEN_EXPORT miopenStatus_t miopenDestroy(miopenHandle_t handle);\n" SCALE_PUBLIC
    "MIOPEN_EXPORT miopenStatus_t miopenFold(miopenHandle_t handle, int left, int right);\n"
    "#ifdef MIOPEN_BETA_API\n"
    "MIOPEN_EXPORT miopenStatus_t\n"
    "miopenJoin_V2(const void* const* parts,\n"
    "              unsigned count, int axis = -1);\n"
    "#endif // MIOPEN_BETA_API\n"
    "#ifdef __cplusplus\n"
    "}\n"
    "#endif\n"
    "#endif\n";

/* The headers that a build makes, and that a checkout therefore lacks. */
static void write_build_headers(void)
{
    write_file("generated/miopen/config.h", "#define MIOPEN_BETA_API 1\n");
    write_file("generated/miopen/export.h",
               "#define MIOPEN_EXPORT __attribute__((visibility(\"default\")))\n");
    write_file("generated/route.hpp",
               "#define MIOPEN_WRAPPER_DISPATCH(name) (void)0\n"
               "#define MIOPEN_WRAPPER_FORWARD(name, ...) (void)0\n"
               "namespace route {\n"
               "static void Forget(miopenHandle_t) {}\n"
               "static const char* Tag(miopenStatus_t, const char*) { return nullptr; }\n"
               "}\n");
}

static void write_preambles(TreeLayout layout)
{
    static const char stubs[] = "#include <miopen/miopen.h>\n"
                                "#include \"miopen_impl.h\"\n"
                                "#include \"route.hpp\"\n"
                                "#ifdef miopenCreate\n"
                                "#error \"the renames must not reach the wrapper\"\n"
                                "#endif\n"
                                "// extern \"C\" int miopenQuoted(int n) { return n; }\n";
    write_file(WRAPPER, stubs);
    if (layout >= TREE_C)
        write_file(PASSTHROUGH, formatted("// GENERATED FILE. Do not edit.\n%s", stubs));
    write_file(IMPL_H, "#pragma once\n"
                       "#ifdef MIOPEN_BUILDING_PRIVATE\n"
                       "#error \\\n    \"for the wrapper only\"\n"
                       "#endif\n"
                       "#include <miopen/miopen.h>\n");
    write_file(RENAME_H, "// Each line is like: #define miopenSample miopenSample_impl\n"
                         "#pragma once\n"
                         "#ifndef MIOPEN_BUILDING_PRIVATE\n"
                         "#error \"for the private library only\"\n"
                         "#endif\n");
    write_file(MIRROR, "// \xc2\xa9 Nobody\n#pragma once\n");
    write_file(API, "#include <miopen/miopen.h>\n");
}

static void add_wrapped(const Function *function, TreeLayout layout)
{
    const char *name = function->name;
    append_file(IMPL_H, formatted("extern \"C\" %s %s_impl%s;\n", function->result, name,
                                  function->parameters));
    const char *rename =
        formatted("#define %s %s%s_impl\n", name, strlen(name) > 40 ? "\\\n    " : "", name);
    append_file(RENAME_H, rename);
    append_file(MIRROR, rename);
    const char *body = function->body;
    if (!body)
        body = formatted("    MIOPEN_WRAPPER_DISPATCH(%s);\n    return %s_impl(%s);\n", name, name,
                         function->arguments);
    append_file(layout >= TREE_C && !function->body ? PASSTHROUGH : WRAPPER,
                formatted("\nextern \"C\" %s %s%s\n{\n%s}\n", function->result, name,
                          function->parameters, body));
}

static void write_ranges(TreeLayout layout)
{
    const char *named = "";
    const char *unnamed = "";
    write_file(RANGES, "#include <miopen/miopen.h>\n"
                       "template <class F> static miopenStatus_t guard(F f) { f(); return {}; }\n"
                       "namespace { struct Plan { void GetWorkSpaceSizeRange(size_t*) {} }; }\n");
    for (size_t i = PUBLIC_COUNT; i < COUNT_OF(functions); i++) {
        const char *name = functions[i].name;
        const char *head =
            formatted("MIOPEN_EXPORT extern \"C\" miopenStatus_t\n%s" RANGE_PARAMETERS, name);
        append_file(RANGES, formatted("%s\n{\n    return guard([&] { auto plan = Plan{}; "
                                      "plan.GetWorkSpaceSizeRange(most); });\n}\n",
                                      head));
        named = formatted("%smiopenStatus_t %s" RANGE_PARAMETERS ";\n", named, name);
        unnamed = formatted("%smiopenStatus_t %s(const miopenHandle_t, size_t*, size_t*);\n",
                            unnamed, name);
        if (layout >= TREE_C)
            append_file(INTERNAL_H, formatted("%s;\n", head));
        if (layout < TREE_D2)
            append_file(EXCLUDED, formatted("%s\n", name));
    }
    write_file(PROVIDER_API,
               formatted("#pragma once\n#include <miopen/miopen.h>\nextern \"C\" {\n%s}\n", named));
    if (layout < TREE_C)
        write_file(RANGE_TEST,
                   formatted("#include <gtest/gtest.h>\n#include <miopen/miopen.h>\n"
                             "extern \"C\" {\n%s}\n"
                             "TEST(Range, Forward)\n{\n"
                             "    auto status = " FORWARD_RANGE "(handle, &least, &most);\n}\n",
                             unnamed));
}

static void write_wrapper_only(void)
{
    write_file(FORWARDING_H, "#pragma once\n#include <miopen/miopen.h>\nextern \"C\" {\n"
                             "#ifdef MIOPEN_BETA_API\n"
                             "MIOPEN_EXPORT miopenStatus_t miopenPeekError(miopenStatus_t* last);\n"
                             "#endif\n}\n");
    write_file(WRAPPER_ONLY, "# Exported by the wrapper alone.\nmiopenPeekError\n");
    append_file(WRAPPER, "\nextern \"C\" miopenStatus_t miopenPeekError(miopenStatus_t* last)\n{\n"
                         "    if(last == nullptr)\n"
                         "        return miopenStatusBadParm;\n"
                         "    return *last;\n}\n");
}

void write_tree(TreeLayout layout)
{
    scratch_clear();
    write_file(PUBLIC_H, public_header);
    write_preambles(layout);
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        const Function *function = &functions[i];
        append_file(BASELINE, formatted("%s\n", function->name));
        if (i < PUBLIC_COUNT || layout == TREE_D2)
            add_wrapped(function, layout);
        if (i < PUBLIC_COUNT)
            append_file(API, formatted("extern \"C\" %s %s%s\n{ return {}; }\n", function->result,
                                       function->name, function->parameters));
    }
    if (layout >= TREE_C)
        write_file(INTERNAL_H, "#pragma once\n#include <miopen/miopen.h>\n");
    write_ranges(layout);
    if (layout >= TREE_B)
        write_wrapper_only();
}

void apply_edits(const Edit edits[MOST_EDITS])
{
    for (size_t i = 0; i < MOST_EDITS && edits[i].path; i++) {
        const Edit *edit = &edits[i];
        if (edit->old)
            replace_in_file(edit->path, edit->old, edit->new);
        else if (edit->new)
            append_file(edit->path, edit->new);
        else
            cr_assert(remove(edit->path) == 0, "cannot remove %s", edit->path);
    }
}

void commit_all(void)
{
    shell("git init -q --template= . && git add . && "
          "git -c user.name=Test -c user.email=test@example.org commit -q -m tree");
}

static void build_cxx(const char *path, const char *soname, const char *inputs, const char *flags)
{
    write_build_headers();
    shell("mkdir -p \"$(dirname %s)\" && g++ -g -shared -fPIC -nostdlib -fno-exceptions "
          "-Igenerated -I" ROOT "/include -o %s -Wl,-soname,%s,--no-as-needed %s %s",
          path, path, soname, inputs, flags);
}

void build_plain(const char *flags)
{
    build_cxx(PLAIN_LIB, "libMIOpen.so.1", API " " RANGES, flags);
}

void build_private(const char *flags)
{
    build_cxx(PRIVATE_LIB, "libMIOpen_private.so.1",
              "-DMIOPEN_BUILDING_PRIVATE -include " RENAME_H " " API " " RANGES, flags);
}

void build_wrapper(const char *flags)
{
    build_cxx(WRAPPER_LIB, "libMIOpen.so.1", ROOT "/src/private/wrapper*.cpp " PRIVATE_LIB, flags);
}

void build_library(const char *path, const char *source, const char *flags)
{
    write_file("library.c", source);
    shell("mkdir -p \"$(dirname %s)\" && "
          "gcc -shared -fPIC -nostdlib -Wl,--no-as-needed -o %s library.c %s",
          path, path, flags);
}

const char *place_of(const char *path, const char *text)
{
    const char *start = read_file(path);
    const char *found = strstr(start, text);
    cr_assert(found, "%s lacks \"%s\"", path, text);
    unsigned line = 1;
    for (const char *at = start; at < found; at++)
        line += *at == '\n';
    return formatted("%s:%u", path, line);
}

void expect_failure(Run run, const char *rule, const char *text)
{
    /* One message is enough when the exit code is wrong. */
    if (run.status == 1)
        expect_run(run, 1, rule);
    expect_run(run, 1, text);
}
