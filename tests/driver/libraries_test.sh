#!/usr/bin/env bash
# libraries_test.sh READELF PROGRAM: the program needs neither MPI, OpenMP, Kokkos nor hwloc. Its
# symbols are searched too, since any of them may be a static library.
set -euo pipefail

listing=$("$1" --dynamic --syms --wide "$2")
grep -q 'NEEDED.*libc\.so' <<<"$listing"
! grep -E 'NEEDED.*lib(mpi|[gi]?omp|kokkos|hwloc)| (P?MPI_|GOMP_|__kmpc_|hwloc_|_ZN6Kokkos)' <<<"$listing"
