#!/bin/sh
# start.sh ENGINE [PATH...]: what `touchstone test --engine` runs. A PATH is the user's own copy of the engine.
set -eu
here=$(dirname "$0") engine=$1
shift

need() { # PROGRAM PACKAGE
    command -v "$1" > /dev/null && return
    printf '%s: no such program\n  on Debian, run: sudo apt install %s\n' "$1" "$2" >&2
    exit 1
}

if [ "$engine" = godot3 ]; then
    godot=${1:-godot3}
    need "$godot" godot3
    need Xvfb xvfb
    # A display that is free. Xvfb ends when Godot leaves it.
    scratch=$(mktemp -d)
    mkfifo "$scratch/display"
    Xvfb -displayfd 3 -nolisten tcp -terminate -screen 0 64x64x24 3> "$scratch/display" < /dev/null &
    read -r display < "$scratch/display"
    # Godot's own folders go there too. It garbles a name in the environment that is not ASCII.
    exec 4< "$scratch"
    export DISPLAY=":$display" XDG_DATA_HOME=/dev/fd/4 XDG_CONFIG_HOME=/dev/fd/4
    exec "$godot" --path "$here/godot3" --audio-driver Dummy --video-driver GLES3 --script main.gd
fi

need node 'nodejs npm'
for path; do
    set -- "$@" --package "$path"
    shift
done
exec node "$here/web/host.js" "$engine" "$@"
