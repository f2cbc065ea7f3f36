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

# build_in FOLDER NAME_OF_THE_SIDE
build_in() {
    echo "Building $2"
    (cd "$1" && bash -eo pipefail -c "$INPUT_BUILD") || give_up "the build of $2 failed; see the job's log"
}

compare() {
    local headers folders flags sides path
    read_lines headers "$INPUT_HEADERS"
    read_lines folders "$INPUT_INCLUDE_DIRS"
    read_lines flags "$INPUT_ARGS"
    if [ -z "$INPUT_BUILD$INPUT_LIBRARY" ]; then
        sides=(--against "${merge_base:?}" "${folders[@]/#/--include-dir=}" -- "${headers[@]}")
    elif [ -n "$INPUT_BUILD" ] && [ -n "$INPUT_LIBRARY" ]; then
        local old
        old=$work/base/$(git rev-parse --show-prefix)
        git worktree add --quiet --detach "$work/base" "$merge_base"
        build_in "$old" "the merge base"
        build_in . "the checkout"
        sides=("${headers[@]/#/--new-header=}" "${folders[@]/#/--new-include-dir=}")
        # The pull request may be the one that adds a header.
        for path in "${headers[@]}"; do
            [ ! -e "$old$path" ] || sides+=("--old-header=$old$path")
        done
        for path in "${folders[@]}"; do
            [[ $path == /* ]] || path=$old$path
            sides+=("--old-include-dir=$path")
        done
        sides+=(-- "$old$INPUT_LIBRARY" "$INPUT_LIBRARY")
    else
        give_up "the inputs 'build' and 'library' go together"
    fi
    echo "Comparing with $merge_base"
    "$tool" diff --report "json:$work/report.json" --report "markdown:$work/report.md" \
        --report "github:$work/annotations" "${flags[@]}" "${sides[@]}"
}
