#pragma once

// All that depends on a GPU's vendor. Files that do not include Kokkos may include this one.

#include <string>
#include <string_view>
#include <vector>

// QUARTET_INLINE is KOKKOS_FORCEINLINE_FUNCTION, for arithmetic that kernels share with such files.
#ifdef __CUDACC__
#define QUARTET_INLINE __host__ __device__ __forceinline__
#define QUARTET_PINNED_SPACE Kokkos::CudaHostPinnedSpace
#define R123_CUDA_DEVICE __host__ __device__  // Random123 would compile for the device alone
#else
#define QUARTET_INLINE inline __attribute__((always_inline))
#define QUARTET_PINNED_SPACE Kokkos::HostSpace
#endif

#define QUARTET_INLINE_LAMBDA __attribute__((always_inline))

// Unrolls the next loop, whose trip count is a small constant, so that its arrays become registers.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define QUARTET_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define QUARTET_UNROLL
#else
#define QUARTET_UNROLL _Pragma("GCC unroll 32")
#endif

namespace quartet {

/// The spaces that Quartet can use where Kokkos has them. They tell a space that this build lacks
/// from a typing error.
inline const std::vector<std::string_view> space_names{"serial", "openmp", "threads", "cuda"};

/// The number of GPUs that this process sees. It needs no Kokkos, and works without a driver.
int gpu_count();

/// Throws machine_limit unless the build's kernels can run on this device.
void require_usable_gpu(int device);

/// The device that Kokkos has taken.
struct Gpu {
  std::string name;
  double free_bytes = 0;
  double cache_bytes = 0;
};

Gpu current_gpu();

}  // namespace quartet
