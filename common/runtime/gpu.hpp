#pragma once

// What Kokkos does not say about the GPU. Without CUDA in the build there are no GPUs.

#include <string>

namespace quartet {

/// The GPUs that this process sees. It needs no Kokkos, and works without a driver.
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
