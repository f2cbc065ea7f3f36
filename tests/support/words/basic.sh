# shellcheck shell=bash
# Commands for every case.

abicheck() {
    "$ABICHECK" "$@"
}

# lib OUTPUT SOURCE [FLAG...]: a shared library with debug info. CC chooses the compiler.
lib() {
    local compiler=gcc
    [[ $2 != *.cpp ]] || compiler=g++
    [[ $1 != */* ]] || mkdir -p "${1%/*}"
    "${CC:-$compiler}" -g -w -fPIC -shared -o "$@"
}

# libs SOURCE [FLAG...]: old/lib.so and new/lib.so. A side's own SOURCE wins over one in this
# folder, and its api.h or api.hpp is included first.
libs() {
    local side source header flags
    for side in old new; do
        source=$1 flags=()
        [ ! -e "$side/$1" ] || source=$side/$1
        for header in "$side"/api.h "$side"/api.hpp; do
            [ ! -e "$header" ] || flags+=(-include "$header")
        done
        lib "$side/lib.so" "$source" -Wl,-soname,lib.so.1 "${flags[@]}" "${@:2}" || return
    done
}

git() {
    command git -c user.name=test -c user.email=test@example.invalid \
        -c init.defaultBranch=main -c protocol.file.allow=always "$@"
}

# Commits everything, making the repository if need be.
commit() {
    { [ -e .git ] || git init -q .; } && git add -A && git commit -q --allow-empty -m "${1:-change}"
}

# edit FILE OLD NEW: replaces the first OLD, which must be there.
edit() {
    local text
    IFS= read -r -d '' text <"$1"
    [[ $text == *"$2"* ]] || { echo "$1 does not hold: $2"; return 97; }
    printf %s "${text%%"$2"*}$3${text#*"$2"}" >"$1"
}

# append FILE LINE...
append() {
    printf '%s\n' "${@:2}" >>"$1"
}

# alter FILE OLD NEW: for tables of edits. With no OLD, appends the line NEW.
alter() {
    if [ -n "$2" ]; then edit "$@"; else append "$1" "$3"; fi
}

# place_of FILE TEXT: prints FILE:LINE of the first TEXT, which must be there.
place_of() {
    local found
    found=$(grep -n -m 1 -F -- "$2" "$1") && echo "$1:${found%%:*}"
}

# build_library OUTPUT C_TEXT [FLAG...]: with no debug info, and needing just the libraries named.
build_library() {
    [[ $1 != */* ]] || mkdir -p "${1%/*}"
    echo "$2" >library.c
    gcc -shared -fPIC -nostdlib -Wl,--no-as-needed -o "$1" library.c "${@:3}"
}

# unprivileged abicheck ARGUMENT...: without root's right to pass over permissions.
unprivileged() {
    local wrapper=()
    [ "$(id -u)" != 0 ] || wrapper=(setpriv '--bounding-set=-dac_override,-dac_read_search')
    "${wrapper[@]}" "$ABICHECK" "${@:2}"
}
