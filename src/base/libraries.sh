#!/bin/sh
# libraries.sh --files 'CC FLAGS' NAME...: prints each NAME with the file that libNAME.so leads to.
# libraries.sh: reads those lines, and prints a header that gives each library's version, soname and Debian package.
set -eu

if [ $# != 0 ]; then
    compiler=$2
    shift 2
    for name; do
        link=$($compiler "-print-file-name=lib$name.so")
        # A cross compiler may lack the link. Names are the same on every processor, so the machine's own then serves.
        [ -e "$link" ] || link=$(cc "-print-file-name=lib$name.so")
        [ -e "$link" ] || { echo "lib$name.so is not installed: run \`make deps\`" >&2; exit 1; }
        echo "$name $(realpath "$link")"
    done
    exit
fi

while read -r name file; do
    soname=$(objdump -p "$file" | awk '$1 == "SONAME" { print $2 }')
    version=$(echo "${file##*/}" | sed -n 's/.*\.so\.//p' | cut -d . -f 1,2)
    # A library that dpkg did not install may have a namesake that it did.
    package=$(dpkg-query --search "$file" "${file#/usr}" 2> /dev/null | sed 's/:.*//; q')
    echo "#define LIBRARY_$name .version = \"$version\", .file = \"${soname:?$file has no soname}\", \"$package\""
done
