# shellcheck shell=bash
# Commands for input that is huge, endless or damaged.

# bounded ARGUMENT...: the tool in 1 GB of memory. The time-out only ends a hang.
bounded() (
    # AddressSanitizer reserves terabytes of address space.
    [ "${SANITIZED:-}" = ON ] || ulimit -v 1000000
    timeout 120 "$ABICHECK" "$@"
)

# repeated COUNT TEXT: with no separator. TEXT may hold \n.
repeated() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'
}

# numbered COUNT LINE: LINE once for each number from 1 to COUNT, which & stands for.
numbered() {
    seq "$1" | sed "s|.*|$2|"
}

# outcome REGEX ARGUMENT...: one line, "exit N: MATCH", so that `sort -u` can sum up many runs.
outcome() {
    local report status=0
    report=$(bounded "${@:2}" 2>&1) || status=$?
    [[ ! $report =~ $1 ]] || report=${BASH_REMATCH[0]}
    echo "exit $status: $report"
}

# refused_or_equal_to_its_snapshot [--header] FILE: the outcome of taking a snapshot if that fails,
# or else of comparing FILE with it.
refused_or_equal_to_its_snapshot() {
    local file=${*: -1}
    outcome "$file" snapshot "$@" -o out.abi | grep -v '^exit 0' | grep '^exit' ||
        outcome 'abi diff: .*' diff out.abi "$file"
}
