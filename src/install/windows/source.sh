#!/bin/sh
# source.sh FOLDER RELEASE PACKAGE...: unpacks source packages of a Debian release, with their patches, each as
# FOLDER/PACKAGE. They come from the mirrors that apt already uses, whose settings and lists are not touched.
set -eu
mkdir -p "$1"
cd "$1"
state=$PWD/apt release=$2
shift 2
rm -rf "$state" && mkdir -p "$state/lists/partial" "$state/download"

installed=$(. /etc/os-release && echo "$VERSION_CODENAME")
apt-get indextargets --format 'deb-src $(REPO_URI) $(CODENAME) main' 'Created-By: Packages' 'Origin: Debian' |
    sed "s/ $installed/ $release/" | sort -u > "$state/sources.list"
[ -s "$state/sources.list" ] || { echo 'apt knows no mirror of Debian: run `sudo apt-get update`' >&2; exit 1; }
apt() {
    apt-get -qq -o "APT::Sandbox::User=$(id -un)" -o "Dir::Etc::SourceList=$state/sources.list" \
        -o Dir::Etc::SourceParts=/dev/null -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" "$@"
}
apt update
(cd "$state/download" && apt source --download-only "$@" > /dev/null)
for package; do
    rm -rf "$package"
    dpkg-source --no-check --no-copy --extract "$state/download/${package}_"*.dsc "$package" > "$state/log" 2>&1 ||
        { cat "$state/log" >&2; exit 1; }
done
rm -rf "$state"
