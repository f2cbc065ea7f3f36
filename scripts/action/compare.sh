# shellcheck shell=bash
# Gets abicheck, and has it compare the checkout with $merge_base. The reports go into $work.
: "${here:?}" "${work:?}"

# Sets $tool.
get_tool() {
    case $INPUT_TOOL in
    '')
        export ABICHECK_BUILD_DIR=${ABICHECK_BUILD_DIR:-$RUNNER_TEMP/abicheck-build}
        "$here/../run" --version || give_up "abicheck could not be built; see the job's log"
        tool=$ABICHECK_BUILD_DIR/abicheck
        return
        ;;
    http://* | https://*)
        [ -n "$INPUT_TOOL_SHA256" ] || give_up "a 'tool' that is downloaded needs 'tool-sha256'"
        tool=$work/abicheck
        curl --silent --show-error --fail --location --retry 3 --output "$tool" "$INPUT_TOOL" ||
            give_up "the 'tool' could not be downloaded"
        chmod +x "$tool"
        ;;
    *) tool=$(type -P -- "$INPUT_TOOL") || give_up "the 'tool' is not a program on this machine" ;;
    esac
    [ -z "$INPUT_TOOL_SHA256" ] || [ "$(sha256sum <"$tool")" = "${INPUT_TOOL_SHA256,,}  -" ] ||
        give_up "the 'tool' has another checksum than 'tool-sha256'"
}

# read_lines ARRAY TEXT: without empty lines, or space around a line.
read_lines() {
    mapfile -t "$1" < <(sed -E 's/^\s+|\s+$//g; /^$/d' <<<"$2")
}

# in_base PATH: prints the same place in the merge base's tree. Fails if PATH is outside the checkout.
in_base() {
    local below
    below=$(realpath --canonicalize-missing --no-symlinks --relative-base="$top" -- "$1")
    [[ $below != /* ]] && echo "$work/base/$below"
}

# Sets $sides. Whatever both sides shared would equal itself, so only include folders may lie outside.
name_both_builds() {
    local path old
    sides=("${headers[@]/#/--new-header=}" "${folders[@]/#/--new-include-dir=}")
    for path in "${headers[@]}"; do
        old=$(in_base "$path") || give_up "with 'build', the 'headers' must lie in the checkout"
        # The pull request may be the one that adds it.
        [ ! -e "$old" ] || sides+=("--old-header=$old")
    done
    for path in "${folders[@]}"; do
        sides+=("--old-include-dir=$(in_base "$path" || echo "$path")")
    done
    old=$(in_base "$INPUT_LIBRARY") || give_up "the 'library' must lie in the checkout"
    sides+=(-- "$old" "$INPUT_LIBRARY")
}

# build_in FOLDER NAME_OF_THE_SIDE
build_in() {
    echo "Building $2"
    (cd "$1" && bash -eo pipefail -c "$INPUT_BUILD") || give_up "the build of $2 failed; see the job's log"
}

build_both() {
    [[ $INPUT_BUILD != *"$top"* && $INPUT_BUILD != *GITHUB_WORKSPACE* ]] ||
        give_up "'build' names the checkout, and would build it for both sides; use relative paths"
    git worktree add --quiet --detach "$work/base" "$merge_base"
    build_in "$(in_base .)" "the merge base"
    build_in . "the checkout"
}

compare() {
    local top headers folders flags sides
    top=$(git rev-parse --show-toplevel)
    merge_base=$(git rev-parse --short=12 "$merge_base")
    read_lines headers "$INPUT_HEADERS"
    read_lines folders "$INPUT_INCLUDE_DIRS"
    read_lines flags "$INPUT_ARGS"
    [ -z "$INPUT_COMPILER" ] || flags+=("--compiler=$INPUT_COMPILER")
    if [ -z "$INPUT_BUILD$INPUT_LIBRARY" ]; then
        sides=(--against "$merge_base" "${folders[@]/#/--include-dir=}" -- "${headers[@]}")
    elif [ -n "$INPUT_BUILD" ] && [ -n "$INPUT_LIBRARY" ] && [ ${#headers[@]} -gt 0 ]; then
        build_both
        name_both_builds
    else
        give_up "to compare two builds, give all of 'build', 'library' and 'headers'"
    fi
    echo "Comparing with $merge_base"
    "$tool" diff --report "json:$work/report.json" --report "markdown:$work/report.md" \
        --report "github:$work/annotations" "${flags[@]}" "${sides[@]}"
}
