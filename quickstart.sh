#!/usr/bin/env bash
# From a bare Debian machine to a validated run.
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<TEXT
Usage: ./quickstart.sh run             set up, build, and run every app at a small size
       ./quickstart.sh test [preset]   set up, build, and run the tests
       ./quickstart.sh build [preset]  set up and build
       ./quickstart.sh package         set up, build for a portable CPU, and make a .tar.gz and a .deb
Presets: release (the default), cuda, threads, sanitize. Further arguments, such as
-DQUARTET_CUDA_ARCH=sm_80, go to CMake. Set Kokkos_ROOT to use your own Kokkos.
TEXT
}

# Kokkos Kernels asks gfortran how to call BLAS.
packages=(g++ gfortran make cmake libopenmpi-dev openmpi-bin libcli11-dev libfmt-dev
  nlohmann-json3-dev libxsimd-dev libgtest-dev libgmock-dev libopenblas-openmp-dev
  librandom123-dev libhepmc3-dev libhwloc-dev zlib1g-dev)

list_requirements() {
  cat >&2 <<TEXT
Quartet needs: g++ or clang with C++17 and OpenMP, make, CMake 3.21, Kokkos and Kokkos Kernels 3.4
or later (name them in Kokkos_ROOT), MPI, hwloc 2.1, CLI11, fmt, nlohmann_json, xsimd, Random123,
HepMC3, zlib and GoogleTest with GoogleMock.
This machine has no apt, so install them with its own package manager, Spack or modules.
TEXT
}

configure() {
  cmake --preset "$preset" "${cmake_arguments[@]}"
}

configure_with_kokkos() {
  local log
  if log=$(configure 2>&1); then
    grep -A 3 '^-- Quartet' <<<"$log"
  elif [[ $log =~ No\ Kokkos\ \(([a-z0-9_-]+)\) ]] && command -v apt-get >/dev/null; then
    cmake/provide_kokkos.sh "${BASH_REMATCH[1]}"
    configure | grep -A 3 '^-- Quartet'
  else
    echo "$log" >&2
    command -v apt-get >/dev/null || list_requirements
    exit 3
  fi
}

command=${1:-}
case $command in
  run | test | build | package) shift ;;
  -h | --help) usage && exit 0 ;;
  *) usage >&2 && exit 2 ;;
esac
preset=release
if [[ $command == package ]]; then
  preset=package
  packages+=(dpkg-dev file)
fi
if [[ $# -gt 0 && $1 != -* ]]; then
  preset=$1
  shift
fi
if ! grep -q "\"name\": \"$preset\"" CMakePresets.json; then
  echo "There is no preset '$preset'." >&2
  usage >&2
  exit 2
fi
cmake_arguments=("$@")

package_formats=TGZ
if command -v apt-get >/dev/null; then
  cmake/install_packages.sh "${packages[@]}"
  package_formats+=';DEB'
fi
configure_with_kokkos
target=programs
[[ $command == test ]] && target=all
cmake --build --preset "$preset" --target "$target" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"

case $command in
  build) echo "The programs are in build/$preset/bin." ;;
  test) ctest --preset "$preset" ;;
  package) cd "build/$preset" && cpack -G "$package_formats" ;;
  run) "build/$preset/bin/quartet" run --preset small ;;
esac
