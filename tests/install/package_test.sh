#!/usr/bin/env bash
# package_test.sh FOLDER APP...: checks the packages that ./quickstart.sh package left in a folder.
set -euxo pipefail
here=$(dirname "$0")
archive=$(realpath "$1"/quartet-*.tar.gz)
deb=$(realpath "$1"/quartet_*.deb)
apps=("${@:2}")

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/archive"
tar -xf "$archive" -C "$work/archive" --strip-components=1
"$here/check_prefix.sh" "$work/archive" 2 "${apps[@]}"

dpkg-deb --extract "$deb" "$work/deb"
"$here/check_prefix.sh" "$work/deb/usr" 2 "${apps[@]}"
apt-get --simulate install "$deb"
depends=$(dpkg-deb --field "$deb" Depends)
for package in openmpi-bin libopenmpi libopenblas0-openmp libgomp libfmt libhwloc zlib1g; do
  [[ $depends == *"$package"* ]]
done
[[ $(ldd "$work/deb/usr/bin/kripke_sweep") == */openblas-openmp/libopenblas* ]]

[[ $(uname -m) == x86_64 ]] || exit 0
# The oldest CPU of the target runs every app, and the one before it is told why it cannot.
for app in "${apps[@]}"; do
  qemu-x86_64 -cpu Haswell "$work/archive/bin/$app" --preset small --repeat 1 --warmup 0
done
refusal=$(! qemu-x86_64 -cpu IvyBridge "$work/archive/bin/${apps[0]}" --version 2>&1)
[[ $refusal == *"CPU ISA level is lower than required"* ]]
