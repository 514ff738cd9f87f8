#!/usr/bin/env bash
# Unpacks Debian's Arm libraries into build/arm-libraries, with private apt state, so that the
# machine gets no second architecture.
set -euo pipefail
target=$(cd "$(dirname "$0")/.." && pwd)/build/arm-libraries

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial cache "$target"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::status=/dev/null
  -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
# A third party's repository may have nothing for Arm; only the download has to succeed.
"${apt[@]}" update || true
"${apt[@]}" download libfmt9 libfmt-dev libgtest-dev libgmock-dev libxsimd-dev zlib1g-dev \
  libhwloc15 libhwloc-dev libudev1
for package in *.deb; do
  dpkg-deb --extract "$package" "$target"
done
# This link leads to the machine's own /lib. Without it, the static library is taken.
rm -f "$target"/usr/lib/*/libz.so
# One of hwloc's headers is in a folder for the architecture, which the compiler seeks only in /usr.
cp -r "$target"/usr/include/aarch64-linux-gnu/hwloc "$target"/usr/include
