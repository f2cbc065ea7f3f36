#compdef abicheck
# Zsh completion for abicheck. Commands, flags and rules are asked of the tool, since a manifest
# can add flags.

local tool=${(Q)~words[1]} command=$words[2] previous=$words[CURRENT-1]
local -a choices
if [[ $PREFIX == --*=* ]]; then
    previous=${PREFIX%%=*}
    compset -P 1 '*='
fi

if ((CURRENT == 2)); then
    choices=(${(f)"$($tool --help 2>/dev/null | sed -nE 's/^  ([a-z-]+) +/\1:/p')"}
        '--help:list the commands' '--version:give the version')
elif [[ $previous == --format ]]; then
    choices=(text json sarif junit github markdown html)
elif [[ $previous == --color ]]; then
    choices=(auto always never)
elif [[ $previous == --fail-on ]]; then
    choices=(abi source)
elif [[ $previous == --against ]]; then
    choices=(HEAD ${(f)"$(git for-each-ref --format='%(refname:short)' 2>/dev/null)"})
elif [[ $PREFIX == -* ]]; then
    choices=(${(f)"$($tool $command --help 2>/dev/null |
        sed -nE 's/^  (-., )?(--[a-z-]+)( [A-Z][^ ]*)? +/\2:/p')"})
elif [[ $command == explain ]]; then
    choices=(${(f)"$($tool explain 2>/dev/null | sed -nE 's/^ *([a-z][a-z-]*) +/\1:/p')"})
else
    _files
    return
fi
_describe abicheck choices
