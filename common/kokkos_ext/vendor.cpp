#include "common/kokkos_ext/vendor.hpp"

#include <Kokkos_Macros.hpp>

#include "common/base/error.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <cuda_runtime.h>
#endif

namespace quartet {

#ifdef KOKKOS_ENABLE_CUDA

namespace {

__global__ void probe_kernel() {}

void require(cudaError_t status, const std::string& problem) {
  if (status != cudaSuccess) throw machine_limit(problem + " (" + cudaGetErrorString(status) + ")");
}

cudaDeviceProp properties_of(int device) {
  cudaDeviceProp properties{};
  require(cudaGetDeviceProperties(&properties, device), "cannot query the GPU");
  return properties;
}

}  // namespace

int gpu_count() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
}

void require_usable_gpu(int device) {
  int count = 0;
  require(cudaGetDeviceCount(&count),
          "no GPU found; a CUDA build needs one for every space, so use the release build here");
  require(cudaSetDevice(device), "cannot use GPU " + std::to_string(device));
  // Kokkos would abort on a GPU of another architecture than the build's.
  const cudaDeviceProp gpu = properties_of(device);
  const std::string mismatch = "this build is not for the " + std::string(gpu.name) +
                               ", which is sm_" + std::to_string(10 * gpu.major + gpu.minor);
  cudaFuncAttributes kernel{};
  require(cudaFuncGetAttributes(&kernel, probe_kernel), mismatch);
  if (kernel.ptxVersion / 10 != gpu.major) throw machine_limit(mismatch);
}

Gpu current_gpu() {
  int device = 0;
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  require(cudaGetDevice(&device), "cannot query the GPU");
  require(cudaMemGetInfo(&free_bytes, &total_bytes), "cannot query the GPU's memory");
  const cudaDeviceProp gpu = properties_of(device);
  return {gpu.name, static_cast<double>(free_bytes), static_cast<double>(gpu.l2CacheSize)};
}

#else

int gpu_count() { return 0; }
void require_usable_gpu(int /*device*/) { throw machine_limit("this build is for no GPU"); }
Gpu current_gpu() { throw machine_limit("this build is for no GPU"); }

#endif

}  // namespace quartet
