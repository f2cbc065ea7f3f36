# shellcheck shell=bash disable=SC2154
# The cases of scripts/bench on large headers, by processor time. That script sets tool, work, usr and lib.

by_processor() {
    CLOCK=processor measure "$@"
}

bench_postgres() {
    local server=$usr/include/postgresql/15/server ours theirs
    fetch postgresql-server-dev-15 libpq-dev
    (cd "$server" && ls postgres.h && ls {access,commands,executor,optimizer,replication,storage,tcop}/*.h) |
        sed '/list\.h$/d; s/.*/#include "&"/' >"$work/postgres.c"
    theirs=$(by_processor 10 gcc -fsyntax-only -I "$server" "$work/postgres.c")
    ours=$(by_processor 5 "$tool" snapshot --header "$server" -I "$server" -o /dev/null)
    row "\`snapshot\`, PostgreSQL's \`server\` folder" "$ours" "\`gcc -fsyntax-only\` on half of it" "$theirs"
}

bench_boost() {
    local ours theirs header all="0 0"
    fetch libboost1.74-dev
    for header in program_options signals2 geometry; do
        theirs=$(by_processor 3 g++ -w -fsyntax-only -I "$usr/include" -x c++ "$usr/include/boost/$header.hpp")
        ours=$(by_processor 3 "$tool" snapshot --header "$usr/include/boost/$header.hpp" -I "$usr/include" -o /dev/null)
        row "\`snapshot\`, Boost's \`$header.hpp\`" "$ours" "\`g++ -fsyntax-only\`" "$theirs"
        all=$(echo "$all $theirs" | awk '{ print $1 + $3, ($2 > $4 ? $2 : $4) }')
    done
    ours=$(by_processor 1 "$tool" snapshot --header "$usr/include/boost" -I "$usr/include" -o /dev/null)
    row "\`snapshot\`, Boost's whole folder" "$ours" "those three under \`g++\`" "$all"
}

bench_qt() {
    local headers=$work/qt/old/usr/include/x86_64-linux-gnu/qt5 ours theirs side package
    fetch qtbase5-dev libqt5{core5a,gui5,widgets5}
    rm -rf "$work/qt"
    for side in old new; do
        mkdir -p "$work/qt/$side"
        for package in qtbase5-dev libqt5{core5a,gui5,widgets5}; do
            dpkg -x "$work/debs/$package"_*.deb "$work/qt/$side"
        done
    done
    echo '#define QT_ONE_MORE 1' >>"${headers/old/new}/QtCore/qpoint.h"
    theirs=$(by_processor 3 "$tool" snapshot --header="$headers/Qt"{Core,Gui,Widgets} -I "$headers" -o /dev/null)
    ours=$(by_processor 3 "$tool" diff "$work"/qt/{old,new})
    row "\`diff\`, three Qt libraries as prefixes" "$ours" "one reading of their headers" "$theirs"
    # One more byte makes each library differ, as a new build would.
    for package in Core Gui Widgets; do
        echo >>"$work/qt/new/usr/lib/x86_64-linux-gnu/libQt5$package.so.5"
    done
    ours=$(by_processor 3 "$tool" diff "$work"/qt/{old,new})
    row "\`diff\`, the same with all three rebuilt" "$ours" "one reading of their headers" "$theirs"
}

bench_against() {
    local ours theirs
    fetch linux-libc-dev
    rm -rf "$work/linux"
    mkdir -p "$work/linux"/{old,new}
    cp -r "$usr/include/linux" "$work/linux/old"
    cp -r "$usr/include/linux" "$work/linux/new"
    (
        cd "$work/linux/new" || exit
        git init -q && git add . && git -c user.name=bench -c user.email=bench@example.org commit -qm old
        echo '#define ONE_MORE 1' >>linux/fs.h
        theirs=$(by_processor 5 "$tool" diff ../old/linux linux)
        ours=$(by_processor 5 "$tool" diff --against HEAD linux)
        row "\`diff --against\`, Linux's headers" "$ours" "the same as two folders" "$theirs"
    )
}

# history_row NAME REPOSITORY HEADERS TAGS. CLONES may name a folder that has a clone called NAME.
history_row() {
    local clone=${CLONES:-$work}/$1 ours theirs
    [ -d "$clone" ] || git clone -q --no-checkout "https://github.com/$2" "$clone"
    rm -rf "$work/tags"
    (
        cd "$clone" || exit
        for tag in $("$tool" history "$3" --tags "$4" --format json | sed -n 's/^ *"name": "\(.*\)",$/\1/p' |
            grep -Fxf <(git tag)); do
            mkdir -p "$work/tags/$tag"
            git archive "$tag" "$3" 2>/dev/null | tar -x -C "$work/tags/$tag" 2>/dev/null || true
        done
        # shellcheck disable=SC2016
        theirs=$(by_processor 3 sh -c 'for tag in "$1"/*; do "$2" snapshot --header "$tag/$3" -o /dev/null; done; true' \
            - "$work/tags" "$tool" "$3")
        ours=$(by_processor 3 "$tool" history "$3" --tags "$4")
        row "\`history\`, $(find "$work/tags" -mindepth 1 -maxdepth 1 | wc -l) releases of $1" "$ours" \
            "a \`snapshot\` of each" "$theirs"
    )
}

bench_history() {
    history_row curl curl/curl include/curl 'curl-*'
    history_row libgit2 libgit2/libgit2 include 'v*'
}
