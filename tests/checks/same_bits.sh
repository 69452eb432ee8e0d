#!/bin/sh
# same_bits.sh PROGRAM OTHER...: every shipped scene, and a shader that uses nearly every operation, has the same floats
# from PROGRAM and from the command OTHER. MORE_SCENES may name more.
set -eu
program=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CACHE_HOME="$work/cache"

passed=0 failed=0
for scene in scenes/*.json tests/shaders/*.json ${MORE_SCENES-}; do
    options="--size 200x120 --time 1.3 --pass color,hdr,normal,depth,velocity"
    rm -rf "$work/a" "$work/b"
    if "$program" render "$scene" $options -o "$work/a/{pass}.pfm" &&
        "$@" render "$scene" $options -o "$work/b/{pass}.pfm" && [ -s "$work/b/hdr.pfm" ] &&
        diff -rq "$work/a" "$work/b"; then
        passed=$((passed + 1))
    else
        echo "  FAILED  $scene"
        failed=$((failed + 1))
    fi
done
echo "$passed passed, $failed failed"
[ $failed = 0 ] && [ $passed != 0 ]
