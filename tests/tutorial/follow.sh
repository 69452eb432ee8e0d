#!/bin/sh
# follow.sh BUILD runs the commands of docs/tutorial.md as they are printed, with that build's programs, and checks that
# they print what the page shows. Figures vary with the driver, so only the words are compared.
set -eu
build=$(cd "$1" && pwd)
work=$build/tutorial
blocks() { awk -v fence='```'"$1" -v first="$2" '/^```/ { inside = $0 == fence && ++count >= first; next } inside' docs/tutorial.md; }
words() { grep -v '^ *\.\.\.$' | sed -E 's/-?[0-9][0-9.e+-]*/N/g; s/ +/ /g'; }

rm -rf "$work"
mkdir -p "$work/scenes"
cp -r src/adapters/node_modules/three "$work/my-three"
cp -r tests/gpu/backend/shaders "$work"
blocks sh 2 > "$work/steps.sh"
blocks text 1 | words > "$work/shown"
cd "$work"
[ -s steps.sh ] && [ -s shown ] || { echo "docs/tutorial.md has no commands or no output to follow" >&2; exit 1; }
PATH=$build:$PATH sh steps.sh > printed
words < printed > words
if grep -vxFf words shown; then
    echo "docs/tutorial.md shows the lines above, but its commands printed $work/printed" >&2
    exit 1
fi
