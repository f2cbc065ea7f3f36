# shellcheck shell=bash
# Finds the commit to compare with, in a clone that may hold only HEAD.

has_commit() {
    git cat-file -e "$1^{commit}" 2>/dev/null
}

fetch() {
    git fetch --quiet --no-tags --no-recurse-submodules "$@" ||
        give_up "the base could not be fetched from origin; see the job's log"
}

# is_cut_between A B: whether the clone lacks history that only one of them has. Until it has all
# of that, a common ancestor need not be the latest one.
is_cut_between() {
    local cuts
    cuts=$(git rev-parse --git-path shallow)
    [ -e "$cuts" ] && grep -qFxf "$cuts" <(git rev-list "$1...$2")
}

# fetch_merge_base_with REF: sets $merge_base.
fetch_merge_base_with() {
    local head tip depth
    head=$(git rev-parse HEAD)
    if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
        # Never less than is here already.
        depth=$(($(git rev-list --count HEAD) + 16))
        while
            fetch "--depth=$depth" -- origin "$1" "$head"
            tip=$(git rev-parse 'FETCH_HEAD^{commit}')
            is_cut_between "$head" "$tip" && [ "$depth" -le "$(git rev-list --count "$head" "$tip")" ]
        do depth=$((depth * 4)); done
    else
        fetch -- origin "$1"
        tip=$(git rev-parse 'FETCH_HEAD^{commit}')
    fi
    merge_base=$(git merge-base "$head" "$tip") || give_up "the checkout and the base share no history"
}

is_on_origin() {
    [[ $1 =~ ^[0-9a-f]{40,}$ ]] || { [ "$1" != HEAD ] && git ls-remote --exit-code -- origin "$1" >/dev/null; }
}

# merge_base_with_input: sets $merge_base. A server knows neither `origin/main` nor a short hash.
merge_base_with_input() {
    local name=${INPUT_BASE#refs/remotes/} whole=()
    name=${name#origin/}
    if is_on_origin "$name"; then
        fetch_merge_base_with "$name"
        return
    fi
    [ "$(git rev-parse --is-shallow-repository)" = false ] || whole=(--unshallow)
    fetch "${whole[@]}" -- origin '+refs/heads/*:refs/remotes/origin/*' "$(git rev-parse HEAD)"
    name=$(git rev-parse --verify --quiet --end-of-options "$INPUT_BASE^{commit}") ||
        give_up "the 'base' names no branch, tag or commit of origin"
    merge_base=$(git merge-base HEAD "$name") || give_up "the checkout and the base share no history"
}

# Sets $merge_base.
find_merge_base() {
    git rev-parse --verify --quiet HEAD >/dev/null || give_up "nothing is checked out here"
    local proposed queued_on parents
    proposed=$(pull_request .head.sha)
    queued_on=$(event '.merge_group.base_sha // empty')
    # The commit's own text has its parents even where the clone is cut off.
    mapfile -t parents < <(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p')
    if [ -n "$INPUT_BASE" ]; then
        merge_base_with_input
    elif [ -n "$queued_on" ]; then
        fetch_merge_base_with "$queued_on"
    elif [ -z "$proposed" ]; then
        give_up "this event has no pull request, so the input 'base' is needed"
    elif [ "${parents[1]:-}" = "$proposed" ]; then
        # GitHub's trial merge, which is what actions/checkout takes by default.
        merge_base=${parents[0]}
        has_commit "$merge_base" || fetch --depth=1 -- origin "$merge_base"
        return
    else
        fetch_merge_base_with "refs/heads/$(pull_request .base.ref)"
    fi
    # Under pull_request_target the default checkout is the base, which would equal itself.
    [ -z "$proposed" ] || git merge-base --is-ancestor "$proposed" HEAD ||
        give_up "the checkout does not hold the pull request's last commit"
    [ "$merge_base" != "$(git rev-parse HEAD)" ] ||
        give_up "the base is the checkout itself, or holds it, so nothing would be compared; name an earlier commit"
}
