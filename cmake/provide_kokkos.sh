#!/usr/bin/env bash
# Builds Kokkos into .deps/kokkos-host, for machines that have none installed.
#
# Debian packages only a Serial Kokkos, but the source package of Trilinos holds all of it. That is
# fetched from the machine's own mirrors, with private apt state: no root, no change to the system.
set -euo pipefail

deps=$(cd "$(dirname "$0")/.." && pwd)/.deps
source=$deps/kokkos-source
prefix=$deps/kokkos-host

mkdir -p "$deps"
work=$(mktemp -d "$deps/work.XXXXXX")
trap 'rm -rf "$work"' EXIT

fetch_source() {
  mkdir -p "$work"/{lists/partial,cache,unpacked}
  local release
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  # shellcheck disable=SC2016  # apt expands these
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Created-By: Packages' | grep -E " ($release|stable|oldstable) (main|universe)$" | sort -u \
    >"$work/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
  # A third party's repository may have no sources; only the download has to succeed.
  "${apt[@]}" update || true
  (cd "$work" && "${apt[@]}" source --download-only trilinos)
  tar -xf "$work"/trilinos_*.orig.tar.* -C "$work/unpacked" --no-same-owner --strip-components=2 \
    --wildcards '*/packages/kokkos/*'
  mv "$work/unpacked/kokkos" "$source"
}

build() {
  cmake -S "$source" -B "$work/build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_STANDARD=17 \
    -DCMAKE_CXX_EXTENSIONS=OFF -DCMAKE_INSTALL_PREFIX="$prefix" -DKokkos_ENABLE_SERIAL=ON \
    -DKokkos_ENABLE_OPENMP=ON &&
    cmake --build "$work/build" --parallel "$(nproc)" &&
    DESTDIR=$work/staged cmake --install "$work/build"
}

if [[ ! -d $source ]]; then
  echo "Fetching Kokkos from the trilinos source package (166 MB)"
  fetch_source
fi
echo "Building Kokkos into $prefix"
if ! build >"$work/log" 2>&1; then
  cat "$work/log"
  exit 1
fi
# Moved into place whole, so that an interrupted build is never taken for a finished one.
rm -rf "$prefix"
mv "$work/staged$prefix" "$prefix"
