#pragma once

// Annotations for arithmetic that Kokkos kernels share with files that do not include Kokkos.

#ifdef __CUDACC__
#define QUARTET_INLINE __host__ __device__ __forceinline__
#else
#define QUARTET_INLINE inline __attribute__((always_inline))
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
