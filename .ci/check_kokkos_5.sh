#!/usr/bin/env bash
# Compiles every source that uses Kokkos against the headers of Debian unstable's Kokkos 5. Its
# library needs a newer system, so nothing is linked. The release build supplies the other flags.
set -euo pipefail
cd "$(dirname "$0")/.."
unpacked=$PWD/build/kokkos-5

download() {
  mkdir -p "$work"/{lists/partial,cache}
  # shellcheck disable=SC2016  # apt expands these
  apt-get indextargets --format 'deb $(REPO_URI) unstable main' 'Label: Debian' | sort -u >"$work/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update && (cd "$work" && "${apt[@]}" download libkokkos-dev) &&
    dpkg-deb --extract "$work"/libkokkos-dev_*.deb "$unpacked"
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if [[ ! -d $unpacked ]] && ! download; then
  echo "Skipped: Debian unstable's libkokkos-dev could not be had."
  exit 0
fi

# Debian has no Kokkos Kernels 5, so the few files that include Kokkos Kernels are left out.
jq --raw-output '.[] | select(.command | contains("KOKKOS_DEPENDENCE")) | .command' \
  build/release/compile_commands.json |
  grep -v -F -f <(git grep -l -E 'include <Kokkos(Blas|Sparse)' -- '*.cpp') |
  sed -E "s#-isystem [^ ]*kokkos[^ ]*##; s#\$# -std=c++20 -fsyntax-only -isystem $unpacked/usr/include/kokkos#" |
  xargs --delimiter '\n' -n 1 -P "$(nproc)" sh -c
