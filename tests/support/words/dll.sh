# shellcheck shell=bash
# Windows DLLs, linked by lld. CPU is x86_64, the default, i686 or, for `dll`, aarch64.

# dll NAME SOURCE_TEXT [LINKER_FLAG...]: bin/NAME.dll and its import library NAME.lib. API in the
# source exports a name. FILEVERSION, such as 3,5,1,0, adds a version resource.
dll() {
    local machine=x64 resources=()
    [ "${CPU:-}" != i686 ] || machine=x86
    [ "${CPU:-}" != aarch64 ] || machine=arm64
    printf '%s\n' '#define API __declspec(dllexport)' \
        'void *__stdcall __delayLoadHelper2(void *a, void *b) { return 0; }' "$2" >dll.c
    if [ -n "${FILEVERSION:-}" ]; then
        # Resources of named, lower and higher types surround the version.
        printf '%s\n' '1 NAMED { "a" }' '1 RCDATA { "b" }' '1 24 { "c" }' \
            "1 VERSIONINFO FILEVERSION $FILEVERSION PRODUCTVERSION 9,9,9,9 {}" >dll.rc
        llvm-rc -no-preprocess dll.rc || return
        resources=(dll.res)
    fi
    mkdir -p bin
    clang "--target=${CPU:-x86_64}-pc-windows-msvc" -c dll.c -o dll.obj &&
        lld-link -dll -noentry -nodefaultlib -safeseh:no "-machine:$machine" "-out:bin/$1.dll" \
            "-implib:$1.lib" dll.obj "${resources[@]}" "${@:3}"
}

# import_library DLL EXPORT: import.lib, for a DLL that need not exist.
import_library() {
    local machine=i386:x86-64
    [ "${CPU:-}" != i686 ] || machine=i386
    printf 'LIBRARY %s\nEXPORTS\n%s\n' "$1" "$2" >import.def
    llvm-dlltool -m "$machine" -d import.def -l import.lib
}
