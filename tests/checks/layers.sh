#!/bin/sh
# Folders depend one way, and what must stay in one folder stays there.
set -eu
order='base math lanes image json params program material scene generate model raster shade bake load schema light post render compare export judge sweep starter preview api cli'

files=$(find src -name '*.[ch]')
[ -n "$files" ]
awk -v order="$order" '
    function complain(why) { print FILENAME ":" FNR ": " why ": " $0 > "/dev/stderr"; failed = 1 }
    # Only files whose paths start with PLACES may match PATTERN.
    function confine(text, pattern, places) {
        if (text ~ pattern && FILENAME !~ "^src/(" places ")") complain("belongs in " places)
    }
    BEGIN { system_folders = "base/linux/|base/windows/"; count = split(order, names, " "); for (i = 1; i <= count; i++) rank[names[i]] = i }
    FNR == 1 { split(FILENAME, own, "/"); if (!(own[2] in rank)) complain("its folder has no place in the order") }
    {
        line = $0
        sub(/^[ \t]*#[ \t]*/, "#", line)
        sub(/^#include[ \t]*/, "#include ", line)
        code = line
        gsub(/\\.|\047"\047/, "", code)
        gsub(/"[^"]*"/, "", code)
        sub(/\/\/.*/, "", code)
    }
    line ~ /^#include ["<][^">]*\// {
        split(substr(line, 11), path, "/")
        if (path[1] in rank ? own[2] in rank && rank[path[1]] > rank[own[2]] : line ~ /^#include "/ || line ~ /\.\.\//)
            complain(own[2] " may not use " path[1])
    }
    {
        confine(line, "^#include <(unistd|fcntl|dirent|dlfcn|signal|sched|poll|spawn|pthread|fnmatch|glob|ftw|iconv|locale|windows|io|sys/[a-z_]+)\\.h>", system_folders)
        confine(code, "(^|[^A-Za-z0-9_.>])(setenv|system|popen|fopen|remove|rename|realpath) *\\(|locale_t", system_folders)
        confine(line, "^#(pragma +omp|include <omp)|_Pragma\\(\"omp", system_folders)
        confine(line, "^#(if|elif).*(WIN32|WIN64|MINGW|__linux|__unix)|^#include \"base/(linux|windows)/", system_folders)
        confine(line, "^#include <([a-z0-9]+intrin|arm_neon)\\.h>", "lanes/")
        confine(code, "(^|[^A-Za-z0-9_.>])(v?[fd]?printf|f?puts|f?putc|putchar|perror|exit|quick_exit) *\\(", "cli/|base/windows/")
        confine(code, "(^|[^A-Za-z0-9_.>])(stdout|stderr|_exit|_Exit)([^A-Za-z0-9_]|$)", "cli/|" system_folders)

        # Nothing asks which type a material has. Only its shader, and those who make materials, know its parameters.
        confine(code, "(material[a-z_]*(\\.items)?(\\[[^]]*\\])?|under)(->|\\.)(type|variant)( [!=]= [^J]|\\) \\{)", "material/")
        confine(code, "[!=]= (&[a-z_]+_type|material_type)|material_type_named\\(.*\\) [!=]=|cmp\\(.*type->table", "material/")
        confine(line, "^#include \"material/(types/|fibers)", "material/|shade/materials/|model/|generate/")
    }
    END { exit failed }' $files
