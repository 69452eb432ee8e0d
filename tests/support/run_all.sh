#!/bin/sh
# run_all.sh JOBS PROGRAM...: runs cmocka programs side by side, shows what failed or was skipped, and counts the tests.
# EMULATOR names what runs another system's programs.
set -eu

if [ "$1" = --one ]; then
    status=0
    timeout 1200 ${EMULATOR-} "$2" > "$2.log" 2>&1 || status=$?
    # A program that crashes, leaks or holds no test is one more failure.
    awk -v program="$2" -v status=$status '
        /^\[  PASSED  \] [0-9]+ test/ { passed = $4 }
        /^\[  FAILED  \] [0-9]+ test/ { failed = $4 }
        /^\[  SKIPPED \] [0-9]+ test/ { skipped = $4 }
        /^\[ RUN +\]/ { test = $4 }
        /^skipped in part: / && !partly[test]++ { parts++ }
        /^skipped( in part)?: / && !seen[$0]++ { reasons = reasons "          " $0 "\n" }
        !/^\[ *(RUN|OK|=+) *\]/ { detail = detail "    " $0 "\n" }
        END {
            if (!failed && (status || !(passed + skipped))) { failed = 1; detail = detail "    exit status " status "\n" }
            printf "  %-7s %s%s\n%s", failed ? "FAILED" : "ok", program, skipped ? " (" skipped " skipped)" : "",
                failed ? detail : reasons
            print passed + 0, failed + 0, skipped + 0, parts + 0 > (program ".counts")
        }' "$2.log"
    exit
fi

jobs=$1
shift
# A program that leaves no counts must not pass on those of an earlier run.
for program; do rm -f "$program.counts"; done
# Several programs share the processors, so their threads must not spin while they wait.
printf '%s\n' "$@" | OMP_WAIT_POLICY=passive xargs -P "$jobs" -n 1 sh "$0" --one
for program; do cat "$program.counts" || echo 0 1; done | awk '
    { passed += $1; failed += $2; skipped += $3; parts += $4 }
    END {
        if (parts) printf "%d of the tests that passed could not try every instruction set on this processor.\n", parts
        printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
        exit failed || !passed
    }'
