/* A small made-up project in MIOpen's layouts, written into the scratch folder as its repository
 * root, and the libraries that it builds. */
#ifndef TESTS_SUPPORT_TREE_H
#define TESTS_SUPPORT_TREE_H

#include "support/scratch.h"

#define ROOT "projects/miopen"
#define PUBLIC_H ROOT "/include/miopen/miopen.h"
#define INTERNAL_H ROOT "/src/include/miopen/miopen_internal.h"
#define FORWARDING_H ROOT "/include_wrapper/miopen/hipdnn_forwarding.h"
#define IMPL_H ROOT "/src/private/miopen_impl.h"
#define RENAME_H ROOT "/src/private/miopen_private_rename.h"
#define WRAPPER ROOT "/src/private/wrapper.cpp"
#define PASSTHROUGH ROOT "/src/private/wrapper_passthrough.cpp"
#define API ROOT "/src/api.cpp"
#define RANGES ROOT "/src/convolution_api.cpp"
#define RANGE_TEST ROOT "/test/gtest/conv_workspace_size_range.cpp"
#define BASELINE ROOT "/test/public_abi/public_symbols.baseline"
#define EXCLUDED ROOT "/test/public_abi/wrapper_excluded_symbols.txt"
#define WRAPPER_ONLY ROOT "/test/public_abi/wrapper_only_symbols.txt"
#define MIRROR "dnn-providers/miopen-provider/MiopenApiPrivateRename.hpp"
#define PROVIDER_API "dnn-providers/miopen-provider/MiopenApi.hpp"

#define PLAIN_LIB "plain/libMIOpen.so.1.0"
#define WRAPPER_LIB "lib/libMIOpen.so.1.0"
#define PRIVATE_LIB "lib/libMIOpen_private.so.1.0"

#define FORWARD_RANGE "miopenConvolutionForwardGetWorkSpaceSizeRange"
#define DATA_RANGE "miopenConvolutionBackwardDataGetWorkSpaceSizeRange"
#define WEIGHTS_RANGE "miopenConvolutionBackwardWeightsGetWorkSpaceSizeRange"

/* What each artifact says of miopenScale, the entry point that most tests tamper with. */
#define SCALE_PARAMETERS "(miopenHandle_t handle, int rows, int columns)"
#define SCALE_PUBLIC "MIOPEN_EXPORT miopenStatus_t miopenScale" SCALE_PARAMETERS ";\n"
#define SCALE_IMPL "extern \"C\" miopenStatus_t miopenScale_impl" SCALE_PARAMETERS ";\n"
#define SCALE_RENAME "#define miopenScale miopenScale_impl\n"
#define SCALE_HEAD "extern \"C\" miopenStatus_t miopenScale" SCALE_PARAMETERS "\n"
#define SCALE_DISPATCH "    MIOPEN_WRAPPER_DISPATCH(miopenScale);\n"
#define SCALE_CALL "miopenScale_impl(handle, rows, columns)"
#define SCALE_RETURN "    return " SCALE_CALL ";\n"
#define SCALE_STUB SCALE_HEAD "{\n" SCALE_DISPATCH SCALE_RETURN "}\n"
#define SCALE_DEFINITION SCALE_HEAD "{ return {}; }\n"

#define HEADERS_PASS "public/private header consistency check: PASS"
#define HEADERS_FAIL "public/private header consistency check: FAIL"

typedef enum TreeLayout { TREE_A, TREE_B, TREE_C, TREE_D2 } TreeLayout;

/* With no `old`, `new` is appended. With neither, the file is deleted. */
typedef struct Edit {
    const char *path, *old, *new;
} Edit;

enum { MOST_EDITS = 5 };

/* Empties the scratch folder first. */
void write_tree(TreeLayout layout);
void apply_edits(const Edit edits[MOST_EDITS]);

/* Commits everything, making the repository if need be. */
void commit_all(void);

/* `flags` go last on the compiler's command line. The wrapper needs the private library built. */
void build_plain(const char *flags);
void build_private(const char *flags);
void build_wrapper(const char *flags);

/* Builds a shared library from C source. */
void build_library(const char *path, const char *source, const char *flags);

/* "path:line" of the first place where the file holds `text`. */
const char *place_of(const char *path, const char *text);

/* Expects exit 1, with the rule's ID and `text` in the output. */
void expect_failure(Run run, const char *rule, const char *text);

#endif
