#!/bin/sh
# conda.sh FOLDER COMMAND...: runs a command with conda-forge's newest compilers, libraries and tools, which micromamba
# puts into FOLDER. What conda-forge lacks is lent by this system, so `make deps` comes first.
set -eu
mkdir -p "$1"
folder=$(realpath "$1")
shift
command -v micromamba > /dev/null || { echo 'This check needs micromamba in the PATH.' >&2; exit 1; }

prefix=$folder/environment lent=$folder/lent
[ -e "$folder/created" ] || {
    rm -rf "$prefix"
    # The C library to link against must be as new as the lent libraries ask, and no newer than the system's.
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
        gcc clang llvm-openmp binutils pkg-config sysroot_linux-64=2.34 libdeflate openexr meshoptimizer libtiff \
        libwebp-base zstd cmocka glslang spirv-headers draco
    touch "$folder/created"
}

# Of stb only the headers, which is how most systems ship it.
mkdir -p "$lent/include" "$lent/lib"
for header in cjson stb astcenc.h civetweb.h; do ln -sfn "/usr/include/$header" "$lent/include/$header"; done
for name in cjson astcenc civetweb; do ln -sf "$(cc "-print-file-name=lib$name.so")" "$lent/lib"; done

export PATH="$prefix/bin:$PATH" PKG_CONFIG_LIBDIR="$prefix/lib/pkgconfig:$prefix/share/pkgconfig"
export CPPFLAGS="-isystem $prefix/include -isystem $lent/include"
export LDFLAGS="-L$prefix/lib -L$lent/lib -Wl,-rpath,$prefix/lib,--enable-new-dtags"
exec "$@"
