#!/bin/sh
# bench.sh ROUNDS LINUX_PROGRAM WINDOWS_PROGRAM COMPILER_FOLDER SCENE...: a frame's time under Wine, beside Linux's.
# The two take turns, and each one's fastest frame counts. BENCH_OPTIONS are passed on, such as --threads 1.
set -eu
rounds=$1 linux=$2 windows=$3 compiler=$4
shift 4

frame_ms() {
    "$@" bench "$scene" --json --repeat 5 ${BENCH_OPTIONS-} | sed -n 's/.*"fastest_ms": \([0-9.]*\).*/\1/p' | grep .
}

row() { # LABEL LINUX_SHADERS WINDOWS_PATH
    for round in $(seq "$rounds"); do
        echo "$(frame_ms env $2 "$linux") $(frame_ms env WINEPATH="$3" wine "$windows")"
    done | awk -v label="${scene##*/} $1" '
        NF != 2 { failed = 1 }
        NR == 1 || $1 < linux { linux = $1 }
        NR == 1 || $2 < wine { wine = $2 }
        END { if (failed) exit 1; printf "%-42s %9.2f %9.2f %6.2f\n", label, linux, wine, wine / linux }'
}

printf '%-42s %9s %9s %6s\n' scene 'Linux ms' 'Wine ms' ratio
for scene; do
    if grep -q '"shader"' "$scene"; then
        row '(shaders as machine code)' '' "$(winepath --windows "$compiler")"
        row '(shaders interpreted)' TOUCHSTONE_SHADERS=interpreted ''
    else
        row '' '' ''
    fi
done
