#!/bin/sh
# judge.sh PROGRAM ENGINE SCENES: the engine must draw and pass every picture, since a skip could hide a broken adapter.
set -eu
status=0
printed=$("$1" test "$3" --engine "$2" --timeout 300) || status=$?
echo "$printed"
[ "$status" = 0 ] && ! echo "$printed" | grep -q '^skipped'
