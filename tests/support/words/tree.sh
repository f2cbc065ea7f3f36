# shellcheck shell=bash disable=SC2034 # The case files use the variables.
# A small made-up project in MIOpen's layouts, with this folder as its repository root, and the
# libraries that it builds.
#
#   A   every stub is written by hand
#   B   A, and a function that only the wrapper exports
#   C   B, with the plain stubs generated and the range functions in an internal header
#   D2  C, with the range functions wrapped too

ROOT=projects/miopen
PUBLIC_H=$ROOT/include/miopen/miopen.h
INTERNAL_H=$ROOT/src/include/miopen/miopen_internal.h
FORWARDING_H=$ROOT/include_wrapper/miopen/hipdnn_forwarding.h
IMPL_H=$ROOT/src/private/miopen_impl.h
RENAME_H=$ROOT/src/private/miopen_private_rename.h
WRAPPER=$ROOT/src/private/wrapper.cpp
PASSTHROUGH=$ROOT/src/private/wrapper_passthrough.cpp
API=$ROOT/src/api.cpp
RANGES=$ROOT/src/convolution_api.cpp
RANGE_TEST=$ROOT/test/gtest/conv_workspace_size_range.cpp
BASELINE=$ROOT/test/public_abi/public_symbols.baseline
EXCLUDED=$ROOT/test/public_abi/wrapper_excluded_symbols.txt
WRAPPER_ONLY=$ROOT/test/public_abi/wrapper_only_symbols.txt
MIRROR=dnn-providers/miopen-provider/MiopenApiPrivateRename.hpp
PROVIDER_API=dnn-providers/miopen-provider/MiopenApi.hpp

PLAIN_LIB=plain/libMIOpen.so.1.0
WRAPPER_LIB=lib/libMIOpen.so.1.0
PRIVATE_LIB=lib/libMIOpen_private.so.1.0

FORWARD_RANGE=miopenConvolutionForwardGetWorkSpaceSizeRange
DATA_RANGE=miopenConvolutionBackwardDataGetWorkSpaceSizeRange
WEIGHTS_RANGE=miopenConvolutionBackwardWeightsGetWorkSpaceSizeRange

# What each file says of miopenScale, the entry point that most cases tamper with. All but the
# first two are whole lines, with their line ends.
SCALE_PARAMETERS='(miopenHandle_t handle, int rows, int columns)'
SCALE_CALL='miopenScale_impl(handle, rows, columns)'
SCALE_PUBLIC="MIOPEN_EXPORT miopenStatus_t miopenScale$SCALE_PARAMETERS;"$'\n'
SCALE_IMPL="extern \"C\" miopenStatus_t miopenScale_impl$SCALE_PARAMETERS;"$'\n'
SCALE_RENAME=$'#define miopenScale miopenScale_impl\n'
SCALE_HEAD="extern \"C\" miopenStatus_t miopenScale$SCALE_PARAMETERS"$'\n'
SCALE_DISPATCH=$'    MIOPEN_WRAPPER_DISPATCH(miopenScale);\n'
SCALE_RETURN="    return $SCALE_CALL;"$'\n'
SCALE_STUB=$SCALE_HEAD$'{\n'$SCALE_DISPATCH$SCALE_RETURN$'}\n'
SCALE_DEFINITION=$SCALE_HEAD$'{ return {}; }\n'

HEADERS_PASS='public/private header consistency check: PASS'
HEADERS_FAIL='public/private header consistency check: FAIL'

# write_tree A|B|C|D2: replaces any tree that is there.
write_tree() {
    local layout=$1 generated=false
    [[ $layout == [AB] ]] || generated=true
    [[ ! -e projects && ! -e dnn-providers ]] || rm -rf projects dnn-providers
    local files=("$PUBLIC_H" "$WRAPPER" "$BASELINE" "$MIRROR")
    [ "$layout" = A ] || files+=("$FORWARDING_H")
    if $generated; then files+=("$INTERNAL_H"); else files+=("$RANGE_TEST"); fi
    mkdir -p "${files[@]%/*}"

    tree_public_header
    tree_preambles
    tree_public_functions
    tree_range_functions
    [ "$layout" = A ] || tree_wrapper_only
}

# Every file's hash, to show that no byte changed.
tree_state() {
    find projects dnn-providers -type f -exec sha256sum {} + | sort -k 2
}

# build_plain, build_private, build_wrapper [FLAG...]: the wrapper needs the private library built.
build_plain() {
    tree_build "$PLAIN_LIB" libMIOpen.so.1 "$API" "$RANGES" "$@"
}

build_private() {
    tree_build "$PRIVATE_LIB" libMIOpen_private.so.1 \
        -DMIOPEN_BUILDING_PRIVATE -include "$RENAME_H" "$API" "$RANGES" "$@"
}

build_wrapper() {
    tree_build "$WRAPPER_LIB" libMIOpen.so.1 "$ROOT"/src/private/wrapper*.cpp "$PRIVATE_LIB" "$@"
}

# The rest are the parts of the commands above. They see write_tree's $layout and $generated.

tree_public_header() {
    append "$PUBLIC_H" '#ifndef MIOPEN_GUARD_MIOPEN_H_
#define MIOPEN_GUARD_MIOPEN_H_
#include <stddef.h>
#include <miopen/config.h>
#include <miopen/export.h>
#define MIOPEN_DECLARE_OBJECT(name) \
    struct name {};                 \
    typedef struct name* name##_t;
#ifdef __cplusplus
extern "C" {
#endif
MIOPEN_DECLARE_OBJECT(miopenHandle)
typedef enum { miopenStatusSuccess = 0, miopenStatusBadParm = 3 } miopenStatus_t;
/*! @brief Not a declaration: MIOPEN_EXPORT miopenStatus_t miopenGhost(int); */
MIOPEN_EXPORT const char* miopenGetErrorString(miopenStatus_t error);
MIOPEN_EXPORT miopenStatus_t miopenCreate(miopenHandle_t* handle);
MIOPEN_EXPORT miopenStatus_t miopenDestroy(miopenHandle_t handle);
MIOPEN_EXPORT miopenStatus_t miopenScale(miopenHandle_t handle, int rows, int columns);
MIOPEN_EXPORT miopenStatus_t miopenFold(miopenHandle_t handle, int left, int right);
#ifdef MIOPEN_BETA_API
MIOPEN_EXPORT miopenStatus_t
miopenJoin_V2(const void* const* parts,
              unsigned count, int axis = -1);
#endif // MIOPEN_BETA_API
#ifdef __cplusplus
}
#endif
#endif'
}

tree_preambles() {
    local stubs='#include <miopen/miopen.h>
#include "miopen_impl.h"
#include "route.hpp"
#ifdef miopenCreate
#error "the renames must not reach the wrapper"
#endif
// extern "C" int miopenQuoted(int n) { return n; }'
    append "$WRAPPER" "$stubs"
    if $generated; then
        append "$PASSTHROUGH" '// GENERATED FILE. Do not edit.' "$stubs"
        append "$INTERNAL_H" '#pragma once' '#include <miopen/miopen.h>'
    fi
    append "$IMPL_H" '#pragma once
#ifdef MIOPEN_BUILDING_PRIVATE
#error \
    "for the wrapper only"
#endif
#include <miopen/miopen.h>'
    append "$RENAME_H" '// Each line is like: #define miopenSample miopenSample_impl
#pragma once
#ifndef MIOPEN_BUILDING_PRIVATE
#error "for the private library only"
#endif'
    append "$MIRROR" '// © Nobody' '#pragma once'
    append "$API" '#include <miopen/miopen.h>'
}

tree_public_functions() {
    tree_public 'const char*' miopenGetErrorString '(miopenStatus_t error)' '' \
        '    const char* const text = miopenGetErrorString_impl(error);
    if(const char* const tagged = ::route::Tag(error, text))
        return tagged;
    return text;'
    tree_public miopenStatus_t miopenCreate '(miopenHandle_t* handle)' handle
    tree_public miopenStatus_t miopenDestroy '(miopenHandle_t handle)' '' \
        '    ::route::Forget(handle);
    MIOPEN_WRAPPER_DISPATCH(miopenDestroy);
    return miopenDestroy_impl(handle);'
    tree_public miopenStatus_t miopenScale "$SCALE_PARAMETERS" 'handle, rows, columns'
    tree_public miopenStatus_t miopenFold '(miopenHandle_t handle, int left, int right)' '' \
        '    MIOPEN_WRAPPER_FORWARD(
        miopenFold, // the other side takes them the other way round
        ::route::Fold(handle, right, left));
    return miopenFold_impl(handle, left, right);'
    tree_public miopenStatus_t miopenJoin_V2 \
        '(const void* const* parts, unsigned count, int axis)' 'parts, count, axis'
}

# tree_public takes what tree_wrap does.
tree_public() {
    append "$BASELINE" "$2"
    append "$API" "extern \"C\" $1 $2$3" '{ return {}; }'
    tree_wrap "$@"
}

# tree_wrap RESULT NAME PARAMETERS ARGUMENTS [BODY]: no generator writes a stub with its own BODY.
tree_wrap() {
    local result=$1 name=$2 parameters=$3 arguments=$4 body=${5:-} stubs=$WRAPPER continued=''
    append "$IMPL_H" "extern \"C\" $result ${name}_impl$parameters;"
    [ "${#name}" -le 40 ] || continued=$'\\\n    '
    append "$RENAME_H" "#define $name $continued${name}_impl"
    append "$MIRROR" "#define $name $continued${name}_impl"
    if [ -z "$body" ]; then
        body="    MIOPEN_WRAPPER_DISPATCH($name);"$'\n'"    return ${name}_impl($arguments);"
        if $generated; then stubs=$PASSTHROUGH; fi
    fi
    append "$stubs" '' "extern \"C\" $result $name$parameters" '{' "$body" '}'
}

tree_range_functions() {
    local parameters='(const miopenHandle_t handle, size_t* least, size_t* most)'
    local name head named=() unnamed=()
    append "$RANGES" '#include <miopen/miopen.h>' \
        'template <class F> static miopenStatus_t guard(F f) { f(); return {}; }' \
        'namespace { struct Plan { void GetWorkSpaceSizeRange(size_t*) {} }; }'
    for name in "$FORWARD_RANGE" "$DATA_RANGE" "$WEIGHTS_RANGE"; do
        head=$'MIOPEN_EXPORT extern "C" miopenStatus_t\n'$name$parameters
        append "$BASELINE" "$name"
        append "$RANGES" "$head" '{' \
            '    return guard([&] { auto plan = Plan{}; plan.GetWorkSpaceSizeRange(most); });' '}'
        named+=("miopenStatus_t $name$parameters;")
        unnamed+=("miopenStatus_t $name(const miopenHandle_t, size_t*, size_t*);")
        if $generated; then append "$INTERNAL_H" "$head;"; fi
        if [ "$layout" = D2 ]; then
            tree_wrap miopenStatus_t "$name" "$parameters" 'handle, least, most'
        else
            append "$EXCLUDED" "$name"
        fi
    done
    append "$PROVIDER_API" '#pragma once' '#include <miopen/miopen.h>' \
        'extern "C" {' "${named[@]}" '}'
    $generated || append "$RANGE_TEST" '#include <gtest/gtest.h>' '#include <miopen/miopen.h>' \
        'extern "C" {' "${unnamed[@]}" '}' \
        'TEST(Range, Forward)' '{' "    auto status = $FORWARD_RANGE(handle, &least, &most);" '}'
}

tree_wrapper_only() {
    append "$FORWARDING_H" '#pragma once
#include <miopen/miopen.h>
extern "C" {
#ifdef MIOPEN_BETA_API
MIOPEN_EXPORT miopenStatus_t miopenPeekError(miopenStatus_t* last);
#endif
}'
    append "$WRAPPER_ONLY" '# Exported by the wrapper alone.' miopenPeekError
    append "$WRAPPER" '
extern "C" miopenStatus_t miopenPeekError(miopenStatus_t* last)
{
    if(last == nullptr)
        return miopenStatusBadParm;
    return *last;
}'
}

# tree_build OUTPUT SONAME ARGUMENT...: first writes the headers that a checkout lacks.
tree_build() {
    mkdir -p generated/miopen "${1%/*}"
    echo '#define MIOPEN_BETA_API 1' >generated/miopen/config.h
    echo '#define MIOPEN_EXPORT __attribute__((visibility("default")))' >generated/miopen/export.h
    echo '#define MIOPEN_WRAPPER_DISPATCH(name) (void)0
#define MIOPEN_WRAPPER_FORWARD(name, ...) (void)0
namespace route {
static void Forget(miopenHandle_t) {}
static const char* Tag(miopenStatus_t, const char*) { return nullptr; }
}' >generated/route.hpp
    g++ -g -shared -fPIC -nostdlib -fno-exceptions -Igenerated -I"$ROOT/include" -o "$1" \
        -Wl,-soname,"$2",--no-as-needed "${@:3}"
}
