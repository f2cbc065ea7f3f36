# shellcheck shell=bash
# Releases, and packages of them.

# shared PATH C_TEXT [FLAG...]: a library with debug info. Its SONAME is its name, up to the first
# number after .so.
shared() {
    local soname=${1##*/}
    [[ ! $soname =~ .*\.so\.[0-9]+ ]] || soname=${BASH_REMATCH[0]}
    plugin "$1" "$2" "-Wl,-soname,$soname" "${@:3}"
}

# plugin PATH C_TEXT [FLAG...]: the same with no SONAME.
plugin() {
    echo "$2" >shared.c && lib "$1" shared.c -nostdlib "${@:3}"
}

# split_debug LIBRARY DEBUG_FILE
split_debug() {
    mkdir -p "${2%/*}" && objcopy --only-keep-debug "$1" "$2" &&
        objcopy --strip-debug "--add-gnu-debuglink=$2" "$1"
}

pack_deb() {
    install -d "$1/DEBIAN"
    printf '%s: %s\n' Package box Version 1 Architecture all Maintainer none Description none \
        >"$1/DEBIAN/control"
    dpkg-deb --build "$1" "$2" >/dev/null && rm -r "$1/DEBIAN"
}

pack_rpm() {
    printf '%s\n' 'Name: box' 'Version: 1' 'Release: 1' 'Summary: none' 'License: none' \
        'AutoReqProv: no' '%description' '%install' "cp -a '$PWD/$1/.' %{buildroot}" '%files' '/*' \
        >box.spec
    rpmbuild --quiet -bb box.spec -D "_topdir $PWD/rpm" -D "_tmppath $PWD/rpm" -D "_rpmdir $PWD" \
        -D "_dbpath $PWD/rpm/db" -D "_rpmfilename $2" -D '__os_install_post %{nil}' \
        -D 'debug_package %{nil}' -D "_binary_payload ${PAYLOAD:-w3.zstdio}"
}

pack_conda() {
    echo '{"conda_pkg_format_version": 2}' >metadata.json
    tar --zstd -cf info-box-1-0.tar.zst metadata.json && tar --zstd -cf pkg-box-1-0.tar.zst -C "$1" . &&
        zip -q -0 "$2" metadata.json info-box-1-0.tar.zst pkg-box-1-0.tar.zst
}

# pack FOLDER KIND: writes FOLDER.KIND, with the folder's content. A tarball has the folder itself.
pack() {
    local archive=$1.$2
    rm -f "$archive"
    case $2 in
    deb | rpm | conda) "pack_$2" "$1" "$archive" ;;
    whl) (cd "$1" && zip -q -r "$OLDPWD/$archive" .) ;;
    *) tar -caf "$archive" "$1" ;;
    esac
}

# tar_of ARCHIVE MEMBER...: a tarball with exactly these names. A member is NAME=FILE, NAME->TARGET
# for a symbolic link, or NAME=>TARGET for a hard one.
tar_of() {
    /usr/bin/python3 "$SOURCE_DIR/tests/support/tar_of.py" "$@"
}
