#!/bin/sh
# zip.sh ZIP LINUX_PROGRAM: what the zip holds works under Wine, wherever it is unpacked, and matches every golden.
set -eu
linux=$(realpath "$2") work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unzip -q "$1" -d "$work"
home="$work/my tools é"
mv "$work"/touchstone-* "$home"
program="$home/touchstone.exe"

echo 'It needs no DLL but those of Windows, and has the licences:'
for file in "$home"/*.exe "$home"/*.dll; do x86_64-w64-mingw32-objdump -p "$file"; done |
    awk '/DLL Name/ && tolower($3) !~ /^(advapi32|bcrypt|kernel32|msvcrt|ole32|shell32|user32|ws2_32)\.dll$/ { print; bad = 1 }
         END { exit bad }'
grep -q Khronos "$home/licences/glslang.txt"

echo 'The goldens:'
wine "$program" test > "$work/log" || { cat "$work/log"; exit 1; }
tail -n 1 "$work/log"

echo 'The same floats as on Linux:'
sh tests/checks/same_bits.sh "$linux" wine "$program"

echo 'A program that links the DLL:'
x86_64-w64-mingw32-gcc-win32 -I "$home/include" tests/library/example.c "$home/lib/touchstone.lib" -o "$home/example.exe"
wine "$home/example.exe"

# Wine hands an address to xdg-open, which here only fetches the page.
echo 'A scene that is dropped on the program opens in the browser:'
mkdir "$work/bin" && mkfifo "$work/page"
printf '#!/bin/sh\ncurl --silent --noproxy "*" "$1" > "%s/page"\n' "$work" > "$work/bin/xdg-open"
chmod +x "$work/bin/xdg-open"
PATH="$work/bin:$PATH" wine "$program" "$(winepath --windows "$home/scenes/showpiece.json")" > /dev/null < /dev/null &
status=0
timeout 300 grep -ci '<canvas' "$work/page" > /dev/null || status=1
kill $!
[ $status = 0 ] && echo passed
