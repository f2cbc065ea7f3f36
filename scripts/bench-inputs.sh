# shellcheck shell=bash
# Generated inputs for scripts/bench.

# A tree in MIOpen's layout B with COUNT entry points. At 263 its files are of the real sizes.
write_split_tree() {
    local project=$1/projects/miopen provider=$1/dnn-providers/miopen-provider
    rm -rf "$1"
    mkdir -p "$project"/{include/miopen,include_wrapper/miopen,src/private,test/public_abi} "$provider"
    echo '#pragma once' >"$project/include_wrapper/miopen/hipdnn_forwarding.h"
    : >"$project/test/public_abi/wrapper_only_symbols.txt"
    : >"$project/test/public_abi/wrapper_excluded_symbols.txt"
    awk -v count="$2" -v p="$project" -v mirror="$provider/MiopenApiPrivateRename.hpp" 'BEGIN {
        header = p "/include/miopen/miopen.h"; copy = p "/src/private/miopen_impl.h"
        stubs = p "/src/private/wrapper.cpp"; renames = p "/src/private/miopen_private_rename.h"
        split("const miopenTensor_t|const void*|void*|int|size_t*|unsigned long long|double", types, "|")
        print "#pragma once\n#include <stddef.h>\n#define MIOPEN_EXPORT\nextern \"C\" {" > header
        print "typedef struct miopenTensor* miopenTensor_t;\ntypedef enum { miopenOk } miopenStatus_t;" > header
        print "#include <miopen/miopen.h>\n#include \"miopen_impl.h\"\n#define MIOPEN_WRAPPER_DISPATCH(f) (void)0" > stubs
        for (i = 0; i < count; i++) {
            name = i ? "miopenConvolutionEntryPoint" i : "miopenGetErrorString"
            parameters = arguments = ""
            print "/*! @brief An entry point." > header
            for (k = 0; k < 3 + i % 13; k++) {
                parameters = parameters (k ? ",\n    " : "") types[1 + (i + k) % 7] " argument" k
                arguments = arguments (k ? ", " : "") "argument" k
                printf " * @param argument%-3d %s%s\n", k, "Describes what the caller hands over, and what it may then expect. ",
                    "Most of the header is commentary of this kind, line after line." > header
            }
            printf " */\nMIOPEN_EXPORT miopenStatus_t %s(%s);\n", name, parameters > header
            printf "extern \"C\" miopenStatus_t %s_impl(%s);\n", name, parameters > copy
            printf "extern \"C\" miopenStatus_t %s(%s)\n{\n%s    return %s_impl(%s);\n}\n", name, parameters,
                i ? "    MIOPEN_WRAPPER_DISPATCH(" name ");\n" : "", name, arguments > stubs
            printf "#define %s %s_impl\n", name, name > renames
            printf "#define %s %s_impl\n", name, name > mirror
            print name > (p "/test/public_abi/public_symbols.baseline")
        }
        print "}" > header
    }'
}

# Builds old.so and new.so, with FACTOR times the usual number of one thing.
build_pair() {
    local folder=$1 types=200 members=8 units=1 changed=1
    case $2 in
    members) types=10 members=$((200 * $3)) ;;
    types) types=$((200 * $3)) ;;
    units) units=$((10 * $3)) ;;
    findings) types=$((200 * $3)) changed=$types ;;
    esac
    rm -rf "$folder"
    mkdir -p "$folder"
    for side in old new; do
        awk -v base="$folder/$side" -v side=$side -v types=$types -v members=$members -v units=$units -v changed=$changed 'BEGIN {
            for (u = 0; u < units; u++)
                print "#include \"" side ".h\"" > (base "-" u ".c")
            for (t = 0; t < types; t++) {
                printf "struct item%d { %s first;", t, (side == "new" && t < changed ? "long" : "int") > (base ".h")
                for (m = 1; m < members; m++)
                    printf " int member%d;", m > (base ".h")
                printf " struct item%d *parent; };\nint use%d(struct item%d *item);\n", int(t / 2), t, t > (base ".h")
                printf "int use%d(struct item%d *item) { return item->member1; }\n", t, t > (base "-" (t % units) ".c")
            }
        }'
        gcc -g -fPIC -shared "$folder/$side"-*.c -o "$folder/$side.so"
    done
}

# write_many FOLDER SHAPE COUNT: old and new, with that many headers, classes, macros, libraries or
# waivers. Each header or library also needs one that all share.
write_many() {
    local side folder
    rm -rf "$1"
    for side in old new; do
        folder=$1/$side/include
        mkdir -p "$folder"
        printf '#pragma once\nstruct base { %s id; };\n' "$([ $side = old ] && echo int || echo long)" >"$folder/base.h"
        awk -v folder="$folder" -v shape="$2" -v count="$3" 'BEGIN {
            for (i = 0; i < count; i++) {
                file = folder (shape == "headers" || shape == "libraries" ? "/part" i ".h" : "/all.hpp")
                if (!i || file ~ /part/)
                    print "#pragma once\n#include \"base.h\"" > file
                if (shape == "classes")
                    printf "class Item%d : public base { int n; public: virtual int get() const; Item%d *up(); };\n", i, int(i / 2) > file
                else if (shape == "macros")
                    printf "#define ITEM_%d (%s + 1)\n", i, (i ? "ITEM_" (i - 1) : "0") > file
                else
                    printf "int use%d(struct base *);\n", i > file
                if (file ~ /part/)
                    close(file)
            }
        }'
    done
    echo 'version: 1' >"$1/abicheck.yaml"
    if [ "$2" = waivers ]; then
        sed -i 's/^int use/long use/' "$1/new/include/all.hpp"
        echo 'waivers:' >>"$1/abicheck.yaml"
        seq -f "  - {rule: abi-type, name: 'use%g(*', reason: Agreed.}" 0 $(($3 - 1)) >>"$1/abicheck.yaml"
    elif [ "$2" = libraries ]; then
        mkdir "$1"/{old,new}/lib
        for ((i = 0; i < $3; i++)); do
            gcc -shared -fPIC -x c - -o "$1/old/lib/libpart$i.so" <<<"int use$i(void *base) { return !base; }"
        done
        cp "$1"/old/lib/* "$1/new/lib"
    fi
}
