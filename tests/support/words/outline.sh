# shellcheck shell=bash
# Two releases of a C++ library, from the files old/release and new/release. Their lines are:
#
#   h: a line of api.h      c: a line of the source      cc: the compiler's flags
#   main: the body of a client, which prints what it sees

release_lines() {
    sed -n "s/^$2: *//p" "$1/release"
}

build_release() {
    release_lines "$1" h >"$1/api.h"
    release_lines "$1" c >"$1/lib.cpp"
    # shellcheck disable=SC2046 # The flags are words.
    lib "$1/lib.so" "$1/lib.cpp" -include "$1/api.h" -Wl,-soname,lib.so -O1 $(release_lines "$1" cc) &&
        objcopy --strip-debug "$1/lib.so" "$1/stripped.so"
}

# Prints whether a client of the old release sees the same with the new one.
fate_of_client() {
    printf 'int main() { %s }\n' "$(release_lines old main)" >client.cpp
    # shellcheck disable=SC2046 # The flags are words.
    "${CC:-g++}" -w $(release_lines old cc) -include old/api.h -include stdio.h client.cpp old/lib.so -o client &&
        LD_LIBRARY_PATH=old ./client >before || return 97
    if (LD_BIND_NOW=1 LD_LIBRARY_PATH=new timeout 5 ./client >after; exit) 2>/dev/null &&
        cmp -s before after; then
        echo works
    else
        echo fails
    fi
}

# diff_releases [EVIDENCE...]: prints the fate of the client, and the report from both libraries
# with their headers. Exits as that does, if each other mix of evidence exits the same. An argument
# names a mix that cannot tell: `headers`, `mixed` or `stripped`.
diff_releases() {
    local code mix own
    local -A mixes=(
        [snapshot]='old.abi new/lib.so --new-header new/api.h'
        [stripped]='old/stripped.so new/stripped.so --old-header old/api.h --new-header new/api.h'
        [mixed]='old.abi new/api.h'
        [headers]='old/api.h new/api.h'
    )
    build_release old && build_release new && echo "the client $(fate_of_client)" &&
        abicheck snapshot old/lib.so --header old/api.h -o old.abi >&2 || return 97
    abicheck diff old/lib.so new/lib.so --old-header old/api.h --new-header new/api.h | tee report
    code=$?
    grep -q '^abi diff: ' report || return 97
    for mix in "${!mixes[@]}"; do
        [[ " $* " != *" $mix "* ]] || continue
        # shellcheck disable=SC2086 # A mix is several arguments.
        abicheck diff ${mixes[$mix]} >report 2>&1
        own=$?
        [ "$own" = "$code" ] || { echo "From $mix, the exit code is $own:" && cat report && return 97; }
    done
    return "$code"
}
