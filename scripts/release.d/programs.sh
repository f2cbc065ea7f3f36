# shellcheck shell=bash
# The two programs, each with the licences of what it holds and the sources of its LGPL parts.
: "${out:?}" "${work:?}" "${parts:?}" "${sources:?}" "${root:?}" "${tool_packages:?}"

# Linux links the archive of the first package. Windows builds the second, a source package, as
# windows/CMakeLists.txt says. A dash: not on that system, or it comes with the compiler.
libraries() {
    cat <<'END'
libc6-dev        -           LGPL
libdwarf-dev     dwarfutils  LGPL
libelf-dev       elfutils    LGPL
libiberty-dev    libiberty   LGPL
nettle-dev       nettle      LGPL
libarchive-dev   libarchive
libbz2-dev       bzip2
libdeflate-dev   libdeflate
libjson-c-dev    json-c
liblzma-dev      xz-utils
libyaml-dev      libyaml
libzstd-dev      libzstd
zlib1g-dev       -
-                musl
END
}

mingw_libraries=(mingw-w64-common libz-mingw-w64)

# build_program SYSTEM CMAKE_OPTION...
build_program() {
    build=$work/$1/abicheck
    configure -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O2 -DCMAKE_EXE_LINKER_FLAGS=-s \
        -DABICHECK_STATIC=ON -DABICHECK_WERROR=ON -DCMAKE_RULE_MESSAGES=OFF "${@:2}"
    build_targets abicheck
}

release_linux() {
    install_missing "${tool_packages[@]}"
    local package terms
    while read -r -u 3 package _ terms; do
        [ "$package" != - ] || continue
        if [ "$terms" = LGPL ]; then
            # An archive drops the source of a version that it has replaced.
            fetch_source_of "$package" ||
                { apt_as_root update && apt_as_root install -y "$package" && fetch_source_of "$package"; }
            cp "${fetched:?}"/* "$out/sources/linux"
        fi
        cp "/usr/share/doc/$package/copyright" "$out/licences/linux/${package%-dev}"
    done 3< <(libraries)
    cp /usr/share/common-licenses/{GPL-2,GPL-3,LGPL-2.1,LGPL-3} "$out/licences/linux"
    # Link again: a library may have been replaced by one with an earlier date.
    rm -f "$work/linux/abicheck/abicheck"
    build_program linux
    install "$build/abicheck" "$out"
}

release_windows() {
    install_missing make cmake gcc-mingw-w64-x86-64-posix libz-mingw-w64-dev
    local unpacked=$work/windows/unpacked prefix=$work/windows/prefix name terms
    local toolchain=-DCMAKE_TOOLCHAIN_FILE=$parts/windows/toolchain.cmake
    while read -r -u 3 _ name terms; do
        [ "$name" != - ] || continue
        fetch_any_source "$name"
        unpack_source "$name" "$unpacked/$name"
        cp "$unpacked/$name/debian/copyright" "$out/licences/windows/$name"
        [ "$terms" != LGPL ] || cp "$sources/$name"/* "$out/sources/windows"
    done 3< <(libraries)
    for name in "${mingw_libraries[@]}"; do
        cp "/usr/share/doc/$name/copyright" "$out/licences/windows/$name"
    done
    cp /usr/share/common-licenses/{GPL-2,GPL-3,LGPL-2.1,LGPL-3} "$out/licences/windows"

    build=$work/windows/libraries
    quietly cmake -S "$parts/windows" -B "$build" "$toolchain" "-DSOURCES=$unpacked" \
        "-DCMAKE_INSTALL_PREFIX=$prefix"
    build_targets install
    build_program windows "$toolchain" "-DCMAKE_PREFIX_PATH=$prefix"
    install "$build/abicheck.exe" "$out"
}
