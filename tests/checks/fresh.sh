#!/bin/sh
# fresh.sh FOLDER CODENAME PROGRAM [SCENE...]: follows the README in a new, minimal Debian, from a clone of the last
# commit. What is built there must draw the same floats as PROGRAM, also for the further scenes, which lie in ../shared.
# Its package must then work in a second new Debian. The two are left in FOLDER if a step fails. Needs root.
set -eu
rm -rf --one-file-system "$1"
mkdir -p "$1/scratch"
work=$(realpath "$1") codename=$2 program=$3
shift 3
mirror=$(. /etc/os-release && apt-get indextargets --format '$(REPO_URI)' "Codename: $VERSION_CODENAME" 'Origin: Debian' | head -n 1)

debootstrap --variant=minbase "$codename" "$work/source" "$mirror" > "$work/log" || { tail "$work/log"; exit 1; }
# So that it reaches the mirror as this machine does.
apt-config dump | grep -E '^Acquire::https?::' > "$work/source/etc/apt/apt.conf.d/mirror" || true
cp -a "$work/source" "$work/package"
git clone --quiet --bare . "$work/source/root/touchstone.git"
[ ! -d ../shared ] || cp -RH ../shared "$work/source/root/shared"

inside() { sh tests/checks/inside.sh "$work/$1" /root sh -euc "$2"; }
options="JOBS=${JOBS:-1} ONLY_ISA=${ONLY_ISA-}"
install='apt-get -qq update; apt-get -qq install --no-install-recommends'

inside source "$install git make > /dev/null; git clone --quiet file:///root/touchstone.git; cd touchstone
    cat /etc/debian_version; make deps demo $options > log || { tail -n 30 log; exit 1; }"
status=0
inside source "cd touchstone; make deps test $options" || status=1

[ $# != 0 ] || echo 'skipped in part: there are no further scenes'
TMPDIR=$work/scratch MORE_SCENES="$*" sh tests/checks/same_bits.sh "$program" \
    sh tests/checks/inside.sh "$work/source" /root/touchstone build/touchstone || status=1

render='touchstone render $prefix/share/touchstone/scenes/showpiece.json -o scene.png
    touchstone render model.glb -o model.png'
inside source "make -C touchstone install deb $options; cp /usr/share/assimp/models/glTF2/*Engine-glTF-Binary/*.glb model.glb
    prefix=/usr/local; $render"
cp "$work"/source/root/touchstone/build/*.deb "$work/source/root/model.glb" "$work/package/root"
inside package "$install ./*.deb > /dev/null; prefix=/usr; $render"

cmp "$work/source/root/touchstone/build/showpiece.png" "$work/package/root/scene.png"
for picture in scene model; do cmp "$work/source/root/$picture.png" "$work/package/root/$picture.png"; done
echo 'The installed program and the package draw the same scene and model.'
[ $status = 0 ] && rm -rf --one-file-system "$work"
