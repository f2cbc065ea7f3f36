# shellcheck shell=bash
# Bash completion for abicheck. Commands, flags and rules are asked of the tool, since a manifest
# can add flags.

_abicheck() {
    local tool=${1/#\~/$HOME} word=$2 previous=$3 command=${COMP_WORDS[1]} choices
    # Bash splits --flag=value into three words.
    [ "$previous" != = ] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    [ "$word" != = ] || word=

    if [ "$COMP_CWORD" -eq 1 ]; then
        choices="--help --version $("$tool" --help 2>/dev/null | sed -n 's/^  \([a-z-]*\) .*/\1/p')"
    elif [ "$previous" = --format ]; then
        choices="text json sarif junit github markdown html"
    elif [ "$previous" = --color ]; then
        choices="auto always never"
    elif [ "$previous" = --fail-on ]; then
        choices="abi source assumed"
    elif [ "$previous" = --against ]; then
        choices="HEAD $(git for-each-ref --format='%(refname:short)' 2>/dev/null)"
    elif [[ $word == -* ]]; then
        choices=$("$tool" "$command" --help 2>/dev/null |
            sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p')
    elif [ "$command" = explain ]; then
        choices=$("$tool" explain 2>/dev/null | sed -nE 's/^ *([a-z][a-z-]*) .*/\1/p')
    fi

    # Not compgen -W, which would expand what a branch's name holds. With no match, bash offers files.
    local choice words
    read -rd '' -a words <<<"${choices-}"
    COMPREPLY=()
    for choice in "${words[@]}"; do
        [[ $choice != "$word"* ]] || COMPREPLY+=("$choice")
    done
}

complete -o default -F _abicheck abicheck
