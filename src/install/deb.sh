#!/bin/sh
# deb.sh FOLDER VERSION MAINTAINER: packs what is installed in FOLDER/debian/touchstone into a package beside FOLDER.
set -eu
umask 022
version=$2 maintainer=$3 root=debian/touchstone

# The packages of the libraries that are opened when needed.
opened=$(awk -F '"' '$6 { printf ", %s", $6 }' "$1/../generated/libraries.h")

cd "$1"
mkdir "$root/DEBIAN"
strip --strip-unneeded "$root"/usr/bin/touchstone "$root"/usr/lib/*/libtouchstone.so.*
gzip -9n "$root/usr/share/man/man1/touchstone.1"
echo 'activate-noawait ldconfig' > "$root/DEBIAN/triggers"
printf 'touchstone (%s) unstable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- %s  %s\n' "$version" "$maintainer" \
    "$(date -R)" > debian/changelog
gzip -9n < debian/changelog > "$root/usr/share/doc/touchstone/changelog.gz"
echo "libtouchstone 1 touchstone (>= $version)" > "$root/DEBIAN/shlibs"
mkdir -p "$root/usr/share/lintian/overrides"
cat > "$root/usr/share/lintian/overrides/touchstone" <<OVERRIDES
# The library and its header come with the program, so that one file installs everything.
package-name-doesnt-match-sonames libtouchstone1
link-to-shared-library-in-wrong-package *
OVERRIDES
cat > debian/control <<CONTROL
Source: touchstone
Section: graphics
Priority: optional
Maintainer: $maintainer

Package: touchstone
Architecture: any
Depends: \${shlibs:Depends}$opened, glslang-tools
Provides: libtouchstone1 (= $version), libtouchstone-dev (= $version)
Recommends: gcc | c-compiler, libc6-dev
Suggests: nodejs, npm, chromium, godot3, xvfb
Description: reference rasterizer for testing GPU renderers
 Draws what a game's GPU renderer should draw, with the same bits on every
 machine, and judges a GPU's picture against it. Includes the C library.
CONTROL
dpkg-shlibdeps "$root"/usr/bin/touchstone "$root"/usr/lib/*/libtouchstone.so.*
dpkg-gencontrol -P"$root"
(cd "$root" && find usr -type f -exec md5sum {} + | sort -k 2 > DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$root" ..
