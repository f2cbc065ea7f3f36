# shellcheck shell=bash
# Shared by the tests of the packages and of the release.

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# expect STATUS PATTERN COMMAND...
expect() {
    local output status=0
    output=$("${@:3}" 2>&1) || status=$?
    if [ "$status" -ne "$1" ] || ! grep -qE -- "$2" <<<"$output"; then
        printf '%s\n' "$output" >&2
        fail "expected exit $1 and /$2/, got exit $status, from: ${*:3}"
    fi
}

# commit_all FLAG...
commit_all() {
    git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
        commit -q --all "$@"
}

commit_folder() (
    cd "$1" && git init -q -b main && git add . && commit_all --message Start
)
