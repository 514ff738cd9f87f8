#!/usr/bin/env bash
# Builds Kokkos and Kokkos Kernels for machines that have none installed.
#
#   provide_kokkos.sh host        Serial and OpenMP, into .deps/kokkos-host
#   provide_kokkos.sh cuda-sm_90  those and CUDA for that architecture, into .deps/kokkos-cuda-sm_90
#   provide_kokkos.sh threads     Serial and Threads, into .deps/kokkos-threads
#
# Further arguments go to CMake, as for a cross-compiler under a name of its own.
#
# Debian packages only a Serial Kokkos, but the source package of Trilinos holds all of it. That is
# fetched from the machine's own mirrors, with private apt state: no root, no change to the system.
set -euo pipefail

flavour=$1
cmake_arguments=("${@:2}")
scripts=$(cd "$(dirname "$0")" && pwd)
deps=$(dirname "$scripts")/.deps
source=$deps/sources
prefix=$deps/kokkos-$flavour

if [[ $flavour == cuda-* ]] && ! command -v nvcc >/dev/null; then
  echo "The CUDA build needs nvcc on PATH. Install the CUDA toolkit, or load its module." >&2
  exit 3
fi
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
    --wildcards '*/packages/kokkos/*' '*/packages/kokkos-kernels/*'
  mv "$work/unpacked" "$source"
}

# install_package NAME OPTIONS...
install_package() {
  cmake -S "$work/source/$1" -B "$work/build/$1" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_STANDARD=17 \
    -DCMAKE_CXX_EXTENSIONS=OFF -DCMAKE_INSTALL_PREFIX="$prefix" "${@:2}" "${cmake_arguments[@]}" &&
    cmake --build "$work/build/$1" --parallel "$(nproc)" --target install
}

build() {
  local host_space=OPENMP
  [[ $flavour != threads ]] || host_space=PTHREAD # Kokkos 3's name for Threads
  local core=(-DKokkos_ENABLE_SERIAL=ON "-DKokkos_ENABLE_$host_space=ON")
  local kernels=(-DKokkos_ROOT="$prefix" -DKokkosKernels_ADD_DEFAULT_ETI=OFF
    -DKokkosKernels_ENABLE_TPL_BLAS=ON)
  # This build of OpenBLAS shares OpenMP's threads and their binding. Debian's default has its own.
  kernels+=(-DCMAKE_LIBRARY_PATH="/usr/lib/$(g++ -print-multiarch)/openblas-openmp")
  cp -r "$source" "$work/source"
  if [[ $flavour == cuda-* ]]; then
    "$scripts/adapt_kokkos_to_cuda.sh" "$work/source/kokkos" "${flavour#cuda-}" || return
    core+=(-DKokkos_ENABLE_CUDA=ON -DKokkos_ENABLE_CUDA_LAMBDA=ON -DKokkos_ARCH_AMPERE80=ON)
    # Its calls of cuSPARSE are older than CUDA 12.
    kernels+=(-DKokkosKernels_ENABLE_TPL_CUBLAS=ON -DKokkosKernels_ENABLE_TPL_CUSPARSE=OFF)
  fi
  install_package kokkos "${core[@]}" && install_package kokkos-kernels "${kernels[@]}"
}

if [[ ! -d $source ]]; then
  echo "Fetching Kokkos from the trilinos source package (166 MB)"
  fetch_source
fi
echo "Building Kokkos and Kokkos Kernels into $prefix"
rm -rf "$prefix"
# An interrupted build must not be taken for a finished one.
trap 'rm -rf "$work" "$prefix"' EXIT
if ! build >"$work/log" 2>&1; then
  cat "$work/log"
  exit 1
fi
trap 'rm -rf "$work"' EXIT
