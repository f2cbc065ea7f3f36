# shellcheck shell=bash
# start_wine FOLDER and stop_wine: a Windows of our own, with git on its PATH.
: "${root:?}"

start_wine() {
    export WINEPREFIX=$1/prefix TMPDIR=$1/t WINEPATH='C:\git' WINEDEBUG=-all
    export WINELOADER=/usr/lib/wine/wine64 WINESERVER=/usr/lib/wine/wineserver64
    # Nothing is to be offered for download, or added to the desktop's menus.
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    unset DISPLAY WAYLAND_DISPLAY
    mkdir -p "$WINEPREFIX" "$TMPDIR"
    # A server that stays saves a second on every run.
    "$WINESERVER" --persistent
    "$root/tests/release/wine/wine" wineboot --init </dev/null >"$1/wineboot.log" 2>&1
    ln -sfn "$TMPDIR" "$WINEPREFIX/dosdevices/t:"
    install -D -t "$WINEPREFIX/drive_c/git" "$root/tests/release/wine/git.sh"
    x86_64-w64-mingw32-gcc-posix -Wall -Wextra -Werror -municode -s \
        -o "$WINEPREFIX/drive_c/git/git.exe" "$root/tests/release/wine/git.c"
}

stop_wine() {
    [ -z "${WINESERVER:-}" ] || "$WINESERVER" --kill
}
