# shellcheck shell=bash
# Two releases of a C++ library, from api.h and lib.cpp in old/ and new/, built by $CXX.

# build_classes: lib.so for each side. The file `flags` in a side's folder adds to the command.
build_classes() {
    local side flags
    for side in old new; do
        flags=()
        [ ! -e $side/flags ] || read -r -a flags <$side/flags
        (cd $side && "$CXX" -std=c++17 -g -O1 -w -fPIC -shared -Wl,-soname,lib.so -include api.h \
            "${flags[@]}" lib.cpp -o lib.so) || return
    done
}

# client_survives: whether client.cpp, built for the old release, prints the same with the new.
client_survives() {
    local before
    "$CXX" -std=c++17 -O1 -w -include old/api.h -include stdio.h client.cpp old/lib.so -o client &&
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
