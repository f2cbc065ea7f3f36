# shellcheck shell=bash
# What the scripts that compile-cases.awk writes are made of. A LINE is one of the case file.
set -o pipefail
# Results must not depend on who runs the suite: a git hook, a CI job or a terminal.
unset "${!GIT_@}" "${!GITHUB_@}" NO_COLOR CLICOLOR_FORCE CC
export LC_ALL=C GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES=$STREAMS
# A sanitizer's own exit code, 1, would read as a finding.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
for words in "$SOURCE_DIR"/tests/support/words/*.sh; do
    # shellcheck source=/dev/null
    . "$words"
done

command_line=0 command_text='' command_status=0 wanted_status=0 expectations=0

fail_at() {
    echo "$CASE_FILE:$1: $2"
    echo "\$ $command_text"
    head -n 60 "$STREAMS/output" "$STREAMS/errors"
    exit 1
}

write_file() {
    [[ $1 != */* ]] || mkdir -p "${1%/*}"
    printf %s "$2" >"$1"
}

require_status() {
    [ "$command_status" = "$wanted_status" ] ||
        fail_at "$command_line" "exit $command_status, expected $wanted_status"
}

# run_command LINE TEXT: in this shell, so that `cd` and variables last.
run_command() {
    require_status
    command_line=$1 command_text=$2 wanted_status=0
    eval "$2" >"$STREAMS/output" 2>"$STREAMS/errors"
    command_status=$?
}

# begin_expectation LINE TEXT: sets $expected to the text with each ${NAME} filled in, and $printed
# to both streams.
begin_expectation() {
    expectations=$((expectations + 1))
    expected=''
    local unfilled=$2 # A short name here could hide a variable of the case.
    while [[ $unfilled =~ \$\{([a-zA-Z_][a-zA-Z_0-9]*)\} ]]; do
        [[ -v ${BASH_REMATCH[1]} ]] || fail_at "$1" "no variable is named ${BASH_REMATCH[1]}"
        expected+=${unfilled%%"${BASH_REMATCH[0]}"*}${!BASH_REMATCH[1]}
        unfilled=${unfilled#*"${BASH_REMATCH[0]}"}
    done
    expected+=$unfilled
    [ -n "$expected" ] || fail_at "$1" "the expected text is empty"
    # Bash warns when it drops a null byte.
    { printed=$(<"$STREAMS/output")$'\n'$(<"$STREAMS/errors"); } 2>/dev/null
}

expect_exit() {
    begin_expectation "$@"
    wanted_status=$expected
    require_status
}

expect_has() {
    begin_expectation "$@"
    [[ $printed == *"$expected"* ]] || fail_at "$1" "does not print: $expected"
}

expect_lacks() {
    begin_expectation "$@"
    [[ $printed != *"$expected"* ]] || fail_at "$1" "prints: $expected"
}

expect_matches() {
    begin_expectation "$@"
    grep -qE -- "$expected" <<<"$printed" || fail_at "$1" "no line matches: $expected"
}

expect_last() {
    begin_expectation "$@"
    [ "$(tail -n 1 "$STREAMS/output")" = "$expected" ] || fail_at "$1" "does not end with: $expected"
}

expect_output() {
    begin_expectation "$@"
    diff -u <(printf %s "$expected") "$STREAMS/output" || fail_at "$1" "prints something else"
}

end_case() {
    require_status
    [ "$expectations" -gt 0 ] || fail_at "$command_line" "the case expects nothing"
}
