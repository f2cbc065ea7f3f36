# shellcheck shell=bash
# Two releases of a library, from api.h and lib.cpp in old/ and new/, built by $CXX. With lib.c and
# client.c in place of the C++ files, $CC builds them.

# compile_part NAME ARGUMENT...: compiles NAME.c, or else NAME.cpp.
compile_part() {
    if [ -e "$1.c" ]; then
        "${CC:-gcc}" -O1 -w "$1.c" "${@:2}"
    else
        "$CXX" -std=c++17 -O1 -w "$1.cpp" "${@:2}"
    fi
}

# build_classes: lib.so for each side. The file `flags` in a side's folder adds to the command.
build_classes() {
    local side flags
    for side in old new; do
        flags=()
        [ ! -e $side/flags ] || read -r -a flags <$side/flags
        (cd $side && compile_part lib -g -fPIC -shared -Wl,-soname,lib.so -include api.h "${flags[@]}" -o lib.so) ||
            return
    done
}

# client_survives: whether the client, built for the old release, prints the same with the new.
client_survives() {
    local before
    compile_part client -include old/api.h -include stdio.h old/lib.so -o client &&
        before=$(LD_LIBRARY_PATH=old ./client) || return 97
    [ "$before" = "$(LD_LIBRARY_PATH=new timeout 10 ./client 2>&1 || echo failed)" ]
}

# diff_classes [EVIDENCE...]: builds the pair, and prints the report without headers, or that of
# the first EVIDENCE, which is `bare` or `headers`. Each must exit as the client behaves, from the
# old library and from its snapshot.
diff_classes() {
    local evidence old_header new_header expected status old reports=()
    build_classes || return 97
    client_survives
    expected=$?
    [ $# != 0 ] || set -- bare headers
    for evidence; do
        old_header=() new_header=()
        [ "$evidence" = bare ] || old_header=(old/api.h) new_header=(--new-header new/api.h)
        abicheck snapshot old/lib.so "${old_header[@]/#/--header=}" -o old.abi >/dev/null || return 97
        for old in old/lib.so old.abi; do
            [ $old = old/lib.so ] || old_header=()
            reports+=("$(abicheck diff $old "${old_header[@]/#/--old-header=}" new/lib.so "${new_header[@]}" --symbols-only)")
            status=$?
            if [ $status != $expected ]; then
                printf '%s\n' "From $old, $evidence: exit $status, and the client says $expected" "${reports[-1]}"
                return 97
            fi
        done
    done
    [[ ${reports[0]} == *'abi diff: '* ]] || return 97
    echo "${reports[0]}"
    return $expected
}
