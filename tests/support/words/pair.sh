# shellcheck shell=bash
# Two releases of a library, from the files old/pair and new/pair. Their lines are:
#
#   h: a line of the header      f: a function, in both      map: a version script
#   c: a line of the source      v: a variable, in both      cc: the compiler and its flags

# build_pair_side SIDE: api.h, lib.c and lib.so in that folder.
build_pair_side() {
    local key text header='' source='' compiler=(gcc) script=()
    while read -r key text; do
        [ -n "$text" ] || continue
        case $key in
        h:) header+="$text"$'\n' ;;
        c:) source+="$text"$'\n' ;;
        f:) header+="$text;"$'\n' source+="$text {}"$'\n' ;;
        v:) header+="extern $text;"$'\n' source+="$text = {0};"$'\n' ;;
        map:) echo "$text" >"$1/versions" && script=("-Wl,--version-script=$1/versions") ;;
        cc:) read -r -a compiler <<<"$text" ;;
        *) echo "$1/pair: unknown key $key" && return 97 ;;
        esac
    done <"$1/pair"
    printf '#ifdef __cplusplus\nextern "C" {\n#endif\n%s#ifdef __cplusplus\n}\n#endif\n' \
        "$header" >"$1/api.h"
    printf '#include "api.h"\n%s' "$source" >"$1/lib.c"
    # Of two SONAMEs the later wins, so the pair's own flags come last.
    "${compiler[0]}" -g -w -fPIC -shared -nostdlib -Wl,-soname,libcase.so.1 "${compiler[@]:1}" \
        "${script[@]}" "$1/lib.c" -o "$1/lib.so"
}

# diff_with_headers [FLAG...]: both libraries, each with its api.h.
# shellcheck disable=SC2120 # The case files pass the flags.
diff_with_headers() {
    abicheck diff old/lib.so new/lib.so --old-header old/api.h --new-header new/api.h "$@"
}

# diff_pair [NAME]: builds the pair, and prints and exits as diff_with_headers. The old side's
# snapshot must give the same verdict, and so must the headers alone if the pair has only h, f and v
# lines. Every report must mention NAME.
diff_pair() {
    local report reports=()
    build_pair_side old && build_pair_side new &&
        abicheck snapshot old/lib.so --header old/api.h -o old.abi >&2 || return 97
    reports+=("$(diff_with_headers; echo "$?")")
    reports+=("$(abicheck diff old.abi new/lib.so --new-header new/api.h; echo "$?")")
    grep -qE '^(c|map|cc): *[^ ]' old/pair new/pair ||
        reports+=("$(abicheck diff old/api.h new/api.h; echo "$?")")
    for report in "${reports[@]}"; do
        if [[ ${report##*abi diff: } != "${reports[0]##*abi diff: }" || $report != *"${1:-}"* ]]; then
            printf '%s\n' "The reports disagree, or one lacks '${1:-}':" "${reports[@]}"
            return 97
        fi
    done
    echo "${reports[0]%$'\n'*}"
    return "${reports[0]##*$'\n'}"
}

# verdicts_with_snapshots FILE: the different last lines of comparing old/FILE or its snapshot with
# new/FILE or its snapshot. The reports go to standard error.
verdicts_with_snapshots() {
    local side old new
    for side in old new; do
        abicheck snapshot "$side/$1" -o "$side/${1%.*}.abi" >&2 || return 97
    done
    for old in "$1" "${1%.*}.abi"; do
        for new in "$1" "${1%.*}.abi"; do
            abicheck diff "old/$old" "new/$new" --symbols-only >report 2>&1
            cat report >&2 && tail -n 1 report
        done
    done | sort -u
}
