# shellcheck shell=bash
# Libraries for Windows and macOS with their debug info, from clang and lld and with no SDK.

# library_for TARGET OUTPUT SOURCE [LINKER_FLAG...]: TARGET is one of abicheck's, such as
# x86_64-windows. API in the source exports a name. CFLAGS goes to the compiler, and MACOS is the
# oldest system that a dylib runs on.
library_for() {
    local cpu=${1%-*} oldest=${MACOS:-11.0} flags
    read -ra flags <<<"-c -g -O1 -w -ffunction-sections -fno-rtti -fno-exceptions -fno-stack-protector ${CFLAGS:-}"
    local link=(lld-link -dll -noentry -nodefaultlib -safeseh:no "-out:$2" "$2.o" "$2.crt.o")
    case $1 in
    *-windows) flags=("--target=$cpu-pc-windows-msvc" -gcodeview "${flags[@]}") link+=(-debug "-pdbaltpath:D:\\out\\%_PDB%") ;;
    *-mingw) flags=("--target=$cpu-w64-windows-gnu" "${flags[@]}") link+=(-lldmingw -debug:dwarf) ;;
    *)
        clang "--target=${cpu/aarch64/arm64}-apple-macos$oldest" "${flags[@]}" -DAPI= "$3" -o "$2.o" &&
            "$(llvm-config --bindir)/ld64.lld" -arch "${cpu/aarch64/arm64}" -dylib -undefined dynamic_lookup \
                -platform_version macos "$oldest" "$oldest" -install_name "@rpath/${2##*/}" "$2.o" -o "$2" "${@:4}" &&
            dsymutil "$2" 2>/dev/null && rm "$2.o"
        return
        ;;
    esac
    echo 'int _fltused; void _purecall(void) {}' | clang "${flags[0]}" -c -x c - -o "$2.crt.o" &&
        clang "${flags[@]}" '-DAPI=__declspec(dllexport)' "$3" -o "$2.o" && "${link[@]}" "${@:4}" && rm "$2.o" "$2.crt.o"
}

# libraries_for TARGET SOURCE [LINKER_FLAG...]: old/$LIB and new/$LIB, each from its api.h and from
# its own SOURCE or else this folder's.
libraries_for() {
    local side source
    LIB=box.dll
    [[ $1 != *-macos ]] || LIB=libbox.dylib
    for side in old new; do
        source=$2
        [ ! -e "$side/$2" ] || source=$side/$2
        CFLAGS="-include $side/api.h ${CFLAGS:-}" library_for "$1" "$side/$LIB" "$source" "${@:3}" || return
    done
}

# verdicts_for TARGET SOURCE [LINKER_FLAG...]: builds both sides, and prints the different last lines
# of comparing the libraries alone, with their headers, and from a snapshot. The reports go to the
# other stream.
verdicts_for() {
    local headers=(-DAPI= --new-header new/api.h)
    libraries_for "$@" && abicheck snapshot "old/$LIB" -DAPI= --header old/api.h -o old.abi --force >&2 || return
    {
        abicheck diff "old/$LIB" "new/$LIB" --require-debug-info
        abicheck diff "old/$LIB" "new/$LIB" --old-header old/api.h "${headers[@]}" --require-debug-info
        abicheck diff old.abi "new/$LIB" "${headers[@]}" --require-debug-info || true
    } | tee -a /dev/stderr | grep '^abi diff' | sort -u
}

# universal OUTPUT SOURCE CPU...: a dylib and its dSYM, each with a slice for every processor.
universal() {
    local cpu name=${1##*/} inside=Contents/Resources/DWARF lipo
    lipo=$(llvm-config --bindir)/llvm-lipo
    mkdir -p "$1.dSYM/$inside"
    for cpu in "${@:3}"; do
        mkdir -p "slices/$cpu" && library_for "$cpu-macos" "slices/$cpu/$name" "$2" || return
    done
    "$lipo" -create slices/*/"$name" -output "$1" &&
        "$lipo" -create slices/*/"$name.dSYM/$inside/$name" -output "$1.dSYM/$inside/$name" && rm -r slices
}

# example_as_dlls: copies the example here, and builds it into plain/, wrapper/ and drifted/.
example_as_dlls() {
    cp -r "$SOURCE_DIR"/tests/example/{projects,drift} .
    mkdir -p include/miopen plain wrapper drifted
    echo '#define MIOPEN_EXPORT __declspec(dllexport)' >include/miopen/export.h
    echo '1 VERSIONINFO FILEVERSION 1,0,0,0 {}' >version.rc && llvm-rc -no-preprocess version.rc
    local top=projects/miopen link=(version.res -force:unresolved)
    local folders="-fstandalone-debug -std=c++17 -DMIOPEN_BETA_API -Iinclude -I$top/include -I$top/include_wrapper -I$top/src/include -I."
    local private="$folders -DMIOPEN_BUILDING_PRIVATE -include $top/src/private/miopen_private_rename.h"
    printf '#include "%s"\n' $top/src/{handle,convolution}_api.cpp | tee common.cpp >whole.cpp
    echo "#include \"$top/src/shape_api.cpp\"" >>whole.cpp
    # shellcheck disable=SC2086 # The flags are words.
    clang --target=x86_64-pc-windows-msvc -g -gcodeview -c $private drift/shape_api.cpp -o drift.obj
    CFLAGS=$folders library_for x86_64-windows plain/MIOpen.dll whole.cpp "${link[@]}" &&
        CFLAGS=$private library_for x86_64-windows wrapper/MIOpen_private.dll whole.cpp "${link[@]}" &&
        CFLAGS=$private library_for x86_64-windows drifted/MIOpen_private.dll common.cpp drift.obj "${link[@]}" &&
        CFLAGS=$folders library_for x86_64-windows wrapper/MIOpen.dll $top/src/private/wrapper.cpp \
            wrapper/MIOpen_private.lib "${link[@]}"
}
