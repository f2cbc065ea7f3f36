# shellcheck shell=bash
# Debian's source packages, from the archives that this machine installs from. The lists of them are
# private to $sources, so the machine's own settings stay as they are.
: "${sources:?}"

private_apt() {
    "$1" -o "Dir::Etc::SourceList=$sources/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$sources/apt/lists" -o "Dir::Cache=$sources/apt" "${@:2}"
}

source_lists_are_fresh=false

update_source_lists() {
    ! $source_lists_are_fresh || return 0
    mkdir -p "$sources/apt/lists/partial"
    machine_archives | grep -q . || apt_as_root update
    machine_archives >"$sources/apt/sources.list"
    quietly private_apt apt-get update
    source_lists_are_fresh=true
}

machine_archives() {
    # shellcheck disable=SC2016 # apt fills these in.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' 'Origin: Debian' | sort -u
}

# download_source FOLDER NAME VERSION: FOLDER comes to exist only if every file arrived.
download_source() {
    rm -rf "$1.partial"
    mkdir -p "$1.partial"
    (cd "$1.partial" && quietly private_apt apt-get source --only-source --download-only "$2=$3") &&
        mv "$1.partial" "$1"
}

# fetch_any_source NAME: into $sources/NAME. An archive may list a version and lack its files.
fetch_any_source() {
    [ ! -d "$sources/$1" ] || return 0
    update_source_lists
    local version
    for version in $(private_apt apt-cache showsrc --only-source "$1" | sed -n 's/^Version: //p' |
        sort -ruV); do
        download_source "$sources/$1" "$1" "$version" && return
        echo "Passing over $1 $version" >&2
    done
    echo "No version of the source package $1 can be had" >&2
    return 1
}

# fetch_source_of PACKAGE: exactly what the installed package was built from. Sets $fetched to its
# folder.
fetch_source_of() {
    local name version
    read -r name version < <(dpkg-query -W -f '${source:Package} ${source:Version}\n' "$1")
    fetched=$sources/${name}_${version#*:}
    [ ! -d "$fetched" ] || return 0
    update_source_lists
    download_source "$fetched" "$name" "$version"
}

# unpack_source NAME FOLDER: with Debian's patches.
unpack_source() {
    [ ! -d "$2" ] || return 0
    rm -rf "$2.partial"
    mkdir -p "$(dirname "$2")"
    quietly dpkg-source --extract --no-copy "$sources/$1"/*.dsc "$2.partial"
    mv "$2.partial" "$2"
}
