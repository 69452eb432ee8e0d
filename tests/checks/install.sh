#!/bin/sh
# Installs into a scratch folder and uses every part from there, away from the checkout. Then packs and lints the Debian package.
set -eu
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
stage="$work/stage" prefix=/opt/touchstone
root=$stage$prefix
"$MAKE" install DESTDIR="$stage" PREFIX=$prefix
cd "$work"
export XDG_CACHE_HOME="$work/cache"

"$root/bin/touchstone" check "$root"/share/touchstone/scenes/*.json > /dev/null
"$root/bin/touchstone" render "$root/share/touchstone/scenes/showpiece.json" --size 64x36 -o installed.png
(cd "$checkout" && "$root/bin/touchstone" render scenes/showpiece.json --size 64x36 -o "$work/checkout.png")
cmp installed.png checkout.png
for language in glsl hlsl; do
    "$root/bin/touchstone" header --language $language | cmp - "$root/share/touchstone/touchstone.$language"
done
# The adapters are found, and say how to get the engine that they lack.
"$root/bin/touchstone" test "$checkout/tests/engines/scenes/figure.json" --engine three 2>&1 | grep -q 'npm install'
grep -q '"$schema"' "$root/share/touchstone/scene.schema.json"
man --warnings --local-file "$root/share/man/man1/touchstone.1" 2> warnings | grep -c -- --frames > /dev/null
[ ! -s warnings ] || { cat warnings; exit 1; }
bash -c '. "$0"; COMP_WORDS=(touchstone render --pass dep) COMP_CWORD=3; _touchstone; [ "${COMPREPLY[*]}" = depth ]' \
    "$root/share/bash-completion/completions/touchstone"

flags=$(PKG_CONFIG_PATH="$root/lib/pkgconfig" PKG_CONFIG_SYSROOT_DIR="$stage" pkg-config --cflags --libs touchstone)
$CC -std=c99 -Wall -Wextra -pedantic -Werror "$checkout/tests/library/example.c" $flags -o example
[ "$(LD_LIBRARY_PATH="$root/lib" ./example 2>&1)" = passed ]
exports=$(nm -D --defined-only "$root/lib/libtouchstone.so")
imports=$(nm -D --undefined-only "$root/lib/libtouchstone.so")
if echo "$exports" | grep -v ' touchstone_' || echo "$imports" | grep -Ew 'exit|stderr|printf|__printf_chk|puts|putchar|perror'; then
    echo 'The library must export only its own names, and neither print nor exit.' >&2
    exit 1
fi

cd "$checkout"
"$MAKE" uninstall DESTDIR="$stage" PREFIX=$prefix
[ -z "$(find "$stage" ! -type d)" ]
"$MAKE" deb
# The licence is the owner's to choose.
lintian --allow-root --fail-on error,warning --suppress-tags no-copyright-file "$PACKAGE"
echo '1 passed, 0 failed'
