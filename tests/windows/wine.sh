#!/bin/sh
# wine.sh FOLDER COMMAND...: runs a command that starts Windows programs with `wine`, on a Windows of its own in FOLDER.
set -eu
export WINEPREFIX="$1" WINEDEBUG=-all LC_ALL=C.UTF-8
# No .NET, no Internet Explorer, no entries in the user's menus, and no window after a crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
shift

# Wine's services start with its first program, and would hold on to that program's pipes.
mkdir -p "$WINEPREFIX"
wineserver --persistent > /dev/null 2>&1
trap 'wineserver --kill && wineserver --wait' EXIT
trap 'exit 130' INT TERM
wine wineboot > "$WINEPREFIX.log" 2>&1 < /dev/null
"$@"
