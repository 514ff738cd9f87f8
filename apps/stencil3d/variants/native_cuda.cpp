// The baseline on a GPU: a simple hand-written CUDA kernel, one cell per thread, without Kokkos.
#include "apps/stencil3d/variants/stepwise.hpp"

namespace quartet::stencil3d {
namespace {

template <class Exec, class Real>
class CudaSolver;

#ifdef __CUDACC__

template <class Shape, class Real>
__global__ void update(Step<Real> step, Index first_y, Index first_z) {
  const Index x = blockIdx.x * blockDim.x + threadIdx.x;
  const Index y = first_y + blockIdx.y * blockDim.y + threadIdx.y;
  const Index z = first_z + blockIdx.z * blockDim.z + threadIdx.z;
  if (x < step.nx && y < step.ny && z < step.nz) step.template update_cell<Shape>(x, y, z);
}

template <class Shape, class Real>
void sweep(Shape /*shape*/, const Step<Real>& step) {
  // Kokkos 3 makes the smallest L1 the default for the whole device.
  [[maybe_unused]] static const auto once =
      cudaFuncSetCacheConfig(update<Shape, Real>, cudaFuncCachePreferL1);
  constexpr Index most_blocks = 65535;  // along y and z, in one launch
  const dim3 block(default_tile[0], default_tile[1], default_tile[2]);
  for (Index z = 0; z < step.nz; z += most_blocks * block.z) {
    for (Index y = 0; y < step.ny; y += most_blocks * block.y) {
      const dim3 grid(ceil_div(step.nx, block.x),
                      std::min(ceil_div(step.ny - y, block.y), most_blocks),
                      std::min(ceil_div(step.nz - z, block.z), most_blocks));
      update<Shape><<<grid, block>>>(step, y, z);
    }
  }
  if (const cudaError_t status = cudaGetLastError(); status != cudaSuccess) {
    throw std::runtime_error(cudaGetErrorString(status));
  }
}

template <class Exec, class Real>
class CudaSolver final : public StepwiseSolver<Exec, Real> {
 public:
  using StepwiseSolver<Exec, Real>::StepwiseSolver;

  void update() override {
    with_stencil(this->problem_.scheme, [&](auto shape) { sweep(shape, this->pointers()); });
  }
};

#endif

}  // namespace

Variant native_cuda_variant() {
  return Variant::of<CudaSolver, Where::device>("native", "a CUDA kernel, without Kokkos");
}

}  // namespace quartet::stencil3d
