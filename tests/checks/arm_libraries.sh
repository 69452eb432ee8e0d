#!/bin/sh
# arm_libraries.sh FOLDER: unpacks Debian's arm64 libraries there. The system's own packages are not touched.
set -eu
mkdir -p "$1/apt/lists/partial" "$1/apt/archives/partial"
cd "$1"
: > apt/status
apt() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "APT::Sandbox::User=$(id -un)" \
        -o "Dir::State=$root/apt" -o "Dir::State::status=$root/apt/status" -o "Dir::Cache=$root/apt" "$@"
}
root=$PWD
apt update
apt install -y --download-only --no-install-recommends libgomp1 libcjson1 libstb0 libdeflate0 libopenexr-3-1-30
# Without what these depend on: the cross compiler brings its own C library to link against.
(cd apt/archives && apt download libcjson-dev libstb-dev libdeflate-dev libtiff-dev)
for package in apt/archives/*.deb; do dpkg-deb --extract "$package" .; done
rm -rf apt
