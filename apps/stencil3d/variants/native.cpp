// The baseline: the best simple loop nest, without Kokkos. Compare plain.cpp.
#include "apps/stencil3d/variants/stepwise.hpp"
#include "apps/stencil3d/variants/variants.hpp"

namespace quartet::stencil3d {
namespace {

template <class Shape, class Real>
void sweep(Step<Real> step, int threads) {
  // Each thread has its own copy of the weights and pointers, which no store can then change.
#pragma omp parallel for collapse(2) firstprivate(step) num_threads(threads)
  for (Index z = 0; z < step.nz; ++z) {
    for (Index y = 0; y < step.ny; ++y) {
      // The promise that cells are independent spares the compiler its tests for overlap.
#pragma omp simd
      for (Index x = 0; x < step.nx; ++x) step.template update_cell<Shape>(x, y, z);
    }
  }
}

}  // namespace

Plan plan_native(const Problem& problem, const Config& config, const Tuning& /*tuning*/) {
  if (config.space.on_device) return plan_native_cuda(problem, config);
  return plan_stepwise_for_any_stencil(problem, config,
                                       [threads = config.threads](auto shape, const auto& step) {
                                         sweep<decltype(shape)>(step, threads);
                                       });
}

}  // namespace quartet::stencil3d
