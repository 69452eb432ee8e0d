#!/bin/sh
# libraries.sh 'CC FLAGS' NAME...: prints a header that gives the soname and the Debian package of each libNAME.so.
# A cross compiler may lack a library's link. Sonames are the same on every processor, so the machine's own then serves.
set -eu
compiler=$1
shift
for name; do
    link=$($compiler "-print-file-name=lib$name.so")
    [ -e "$link" ] || link=$(cc "-print-file-name=lib$name.so")
    [ -e "$link" ] || { echo "lib$name.so is not installed: run \`make deps\`" >&2; exit 1; }
    soname=$(objdump -p "$link" | awk '$1 == "SONAME" { print $2 }')
    file=$(realpath "$link")
    package=$(dpkg-query --search "*/${file##*/}" 2>/dev/null | sed 's/:.*//; q')
    echo "#define LIBRARY_$name \"${soname:?$link has no soname}\", \"$package\""
done
