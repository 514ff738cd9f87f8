#!/usr/bin/env bash
# adapt_kokkos_to_cuda.sh SOURCE sm_NN: the edits that Kokkos 3.4.01 needs for CUDA 13 and for GPUs
# that are newer than it.
set -euo pipefail
cd "$1"
architecture=$2

# edit FILE SED-SCRIPT fails if it changes nothing, so that another source is noticed.
edit() {
  sed -z -E -i.before "$2" "$1"
  if cmp -s "$1" "$1.before"; then
    echo "$1 is not that of Kokkos 3.4.01. Install a Kokkos with CUDA, and set Kokkos_ROOT." >&2
    exit 3
  fi
  rm "$1.before"
}

# CUDA 12 dropped the default architecture, and the list of options ends at Ampere.
edit bin/nvcc_wrapper "s/default_arch=\"sm_35\"/default_arch=\"$architecture\"/"
edit cmake/kokkos_arch.cmake "s/\(AMPERE80  sm_80\)/(AMPERE80 $architecture)/"

# Later GPUs keep as little shared memory as Ampere when they prefer L1.
edit core/src/Cuda/Kokkos_Cuda_BlockSize_Deduction.hpp \
  's/Kokkos::Impl::throw_runtime_exception\(\s*"Unknown device in cuda block size deduction"\)/return 8/'

# half_t's conversions are ambiguous in CUDA 13. Without this header half_t is float.
edit core/src/Cuda/Kokkos_Cuda_Half.hpp 's/#ifdef KOKKOS_ENABLE_CUDA/#if 0/'

# The call's signature changed in CUDA 13. It is only a hint, for managed memory.
edit core/src/Cuda/Kokkos_CudaSpace.cpp 's/CUDA_SAFE_CALL\(cudaMemPrefetchAsync\([^;]*;/(void)bytes;/'

# Leave the split between L1 and shared memory to the driver, as Kokkos 4 does. Otherwise every team
# kernel, and every kernel that is not Kokkos's, gets the smallest L1.
for file in core/src/Cuda/Kokkos_Cuda_{Instance.cpp,KernelLaunch.hpp}; do
  edit "$file" 's/cudaFuncCachePreferShared/cudaFuncCachePreferNone/g'
done

# Of two reductions over a team in a row, the second could overwrite shared memory that the first
# is still reading. Later versions of Kokkos have this barrier.
edit core/src/Cuda/Kokkos_Cuda_ReduceScan.hpp \
  's/(reducer.join\(value, result\[i\]\);\s*reducer.reference\(\) = value;)/\1\n  __syncthreads();/'
