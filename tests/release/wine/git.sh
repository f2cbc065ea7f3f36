#!/usr/bin/env bash
# Usage: git.sh NUMBER
#
# Answers a request of git.c with the real git. The exit code is one byte, written last.
request=$WINEPREFIX/drive_c/git/$1
exec <"$request.input" >"$request.output" 2>"$request.errors"
mapfile -d '' words <"$request.words"
mapfile -d '' variables < <(grep -z '^GIT_' "$request.environment")
for i in "${!words[@]}"; do
    [[ ${words[i]} != [A-Z]:/* ]] || words[i]=$WINEPREFIX/dosdevices/${words[i],}
done
unset "${!GIT_@}"
env "${variables[@]}" git "${words[@]}"
printf %b "\\0$(printf %o $?)" >>"$request.status"
