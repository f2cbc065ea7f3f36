# shellcheck shell=bash
# The one comment on the pull request, which a hidden first line marks as ours.
: "${work:?}"

# api METHOD PATH [CURL_FLAG...]: the token goes through a pipe, as arguments are there for all to see.
api() {
    curl --silent --show-error --fail --max-time 60 --request "$1" "${@:3}" \
        --header @<(echo "Authorization: Bearer $COMMENT_TOKEN") \
        --header 'Accept: application/vnd.github+json' --header 'Content-Type: application/json' \
        "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues/$2"
}

# find_comment NUMBER MARK: prints its ID, if there is one. Anyone can write the mark, so the author counts.
find_comment() {
    local page=1 page_size=100
    while api GET "$1/comments?per_page=$page_size&page=$page" --output "$work/page.json"; do
        jq -e --arg mark "$2" 'first(.[] | select(.user.login == "github-actions[bot]")
            | select(.body | startswith($mark))).id' "$work/page.json" && return
        [ "$(jq length "$work/page.json")" -eq "$page_size" ] || return 0
        page=$((page + 1))
    done
    return 1
}

keep_comment() {
    local number mark id
    number=$(pull_request .number)
    mark=$(jq -nr '"<!-- abicheck:\(env.INPUT_NAME | @uri) -->"')
    id=$(find_comment "$number" "$mark") || return
    jq -Rs --arg mark "$mark" '{body: ($mark + "\n" + .)[:65536]}' "$work/report.md" >"$work/comment.json"
    local send=(--data-binary "@$work/comment.json" --output /dev/null)
    if [ -n "$id" ]; then
        api PATCH "comments/$id" "${send[@]}"
    elif [ "${verdict:?}" != UNCHANGED ] || [ "${status:?}" -ne 0 ]; then
        # Most pull requests leave the ABI alone, and get no comment.
        api POST "$number/comments" "${send[@]}"
    fi
}
