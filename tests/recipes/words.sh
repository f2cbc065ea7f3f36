# shellcheck shell=bash
# Commands for the cases that follow the manual. Each case has a project in box/, and its remote in origin/.

export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.invalid
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.invalid
PATH=$(dirname "$ABICHECK"):$PATH
TOP=$PWD HUB=$PWD/hub

# recipe PAGE HEADING [N]: prints the Nth block of code under that heading, and notes that it was used.
recipe() {
    awk -v heading="$2" -v wanted="${3:-1}" -v page="$1" -v used="${RECIPES_USED:-/dev/null}" '
        /^```/ {
            inside = !inside
            chosen = inside && under == heading && ++seen == wanted
            if (chosen) print page ":" FNR >>used
            next
        }
        chosen { print }
        !inside && sub(/^#+ /, "") { under = $0 }
        END { exit seen < wanted ? 97 : 0 }' "$SOURCE_DIR/$1"
}

# follow PAGE HEADING [N]: runs that block.
follow() {
    local commands
    commands=$(recipe "$@") && bash -ec "$commands"
}

# write_versions NAME PAGE HEADING [N]: old/NAME and new/NAME, from that block of a diff.
write_versions() {
    local change
    change=$(recipe "${@:2}") && mkdir -p old new &&
        sed '/^+/d; s/^.//' <<<"$change" >"old/$1" && sed '/^-/d; s/^.//' <<<"$change" >"new/$1"
}

# Prints what a report keeps when its messages are reworded: the verdict of each row, the place,
# subject and rule of each error, and the last line.
stable_lines() {
    local verdict='(BREAKING|UNVERIFIED|COMPATIBLE|UNCHANGED)'
    sed -nE -e "s/^  $verdict +([^ :]+).*/\1 \2/p" -e "s/^  ([^ ]+) +$verdict.*/\1 \2/p" \
        -e 's/^  ([^ :]+:[0-9]+)[0-9:]* error: ((struct |class )?[[:alnum:]_:]*[[:alnum:]_]).* (\[[a-z-]+\])$/\1 \2 \4/p' \
        -e '$p'
}

# replay PAGE HEADING [N]: runs the command that starts that block, and prints its report. Exits as
# the command did, or with 97 if the report lacks a stable line that the block shows.
replay() {
    local block report status=0
    block=$(recipe "$@") || return
    report=$(bash -c "$(sed -n '1s/^\$ //p' <<<"$block")") || status=$?
    echo "$report"
    ! stable_lines <<<"$block" | grep -vxFf <(stable_lines <<<"$report") | sed 's/^/only in the manual: /' | grep . ||
        return 97
    return "$status"
}

# Leaves the case in a clone, on a new branch. Its main has the tag v1.4.
start_project() {
    cp -r "$SOURCE_DIR/tests/recipes/box" origin
    (cd origin && commit && git tag v1.4) && git clone -q origin box && cd box && git switch -q -c change
}

build() {
    cmake -S . -B build -DCMAKE_BUILD_TYPE=RelWithDebInfo "$@" >/dev/null && cmake --build build >/dev/null
}

insert_member() {
    edit include/box.h '    int width;' $'    int depth;\n    int width;'
}

widen_generated_type() {
    edit box_config.h.in 'int box_count' 'long long box_count'
}

lose_export() {
    edit box.c 'int box_area' '__attribute__((visibility("hidden"))) int box_area'
}

add_function() {
    append include/box.h 'int box_new(void);' && append box.c 'int box_new(void) { return 1; }'
}

# Others go on: main gains a function, which the branch must not be blamed for lacking.
advance_main() (
    cd "$TOP/origin" && echo 'int box_later(void);' >include/box_later.h &&
        sed -i '1a int box_later(void) { return 2; }' box.c && commit
)

# propose [LABEL...]: commits, and opens or updates pull request 7 of this branch, with its trial merge.
propose() {
    local base=${BASE:-main}
    commit && git push -q --force origin HEAD:refs/pull/7/head || return
    (cd "$TOP/origin" && git switch -q --detach "$base" && git merge -q --no-ff -m trial refs/pull/7/head &&
        git update-ref refs/pull/7/merge HEAD && git switch -q "$base") >/dev/null || return
    mkdir -p "$HUB"
    [ -e "$HUB/comments.json" ] || echo '[]' >"$HUB/comments.json"
    jq -n --arg sha "$(git rev-parse HEAD)" --arg base "$base" --args '{pull_request: {number: 7,
        head: {sha: $sha}, base: {ref: $base}, labels: [{name: $ARGS.positional[]}]}}' "$@" >"$HUB/event.json"
}

# check_out REF: a new clone in job/ that holds that one commit, as a CI job gets.
check_out() {
    rm -rf "$TOP/job" && git init -q "$TOP/job" && git -C "$TOP/job" remote add origin "file://$TOP/origin" &&
        git -C "$TOP/job" fetch -q --depth=1 origin "$1" && git -C "$TOP/job" checkout -q FETCH_HEAD
}

# use_workflow [HEADING]: the manual's workflow, or it with the last step that stands under the heading.
use_workflow() {
    recipe docs/guides/ci.md 'The GitHub Action' >"$TOP/abi.yml"
    [ $# -eq 0 ] || { sed -i '/uses: OWNER/,$d' "$TOP/abi.yml" && recipe docs/guides/ci.md "$1" >>"$TOP/abi.yml"; }
}

# run_job [INPUT=VALUE...]: the workflow, in job/.
run_job() (
    cd "$TOP/job" &&
        /usr/bin/python3 -B "$SOURCE_DIR/tests/recipes/github.py" "$HUB" "$TOP/abi.yml" "tool=$ABICHECK" "$@"
)

# on_github [INPUT=VALUE...]: the workflow, on the pull request's trial merge.
on_github() {
    check_out refs/pull/7/merge && run_job "$@"
}

# Prints the number of comments, then their texts.
comments() {
    jq -r '"\(length) in all", .[].body' "$HUB/comments.json"
}
