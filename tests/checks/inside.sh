#!/bin/sh
# inside.sh ROOT FOLDER COMMAND...: runs a command in FOLDER of the system at ROOT. If TMPDIR is set, it is the same
# folder on both sides. The mounts end with the command.
exec unshare --mount --pid --fork --mount-proc="$1/proc" sh -euc '
    root=$1 folder=$2
    shift 2
    [ -z "${TMPDIR-}" ] || mount --mkdir --bind "$TMPDIR" "$root$TMPDIR"
    exec chroot "$root" env -i -C "$folder" PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root \
        DEBIAN_FRONTEND=noninteractive "$@"' inside "$@"
