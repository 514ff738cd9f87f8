// The baseline: the best simple loop nest, without Kokkos. Compare plain.cpp.
#include "apps/stencil3d/variants/stepwise.hpp"

namespace quartet::stencil3d {
namespace {

template <class Shape, class Real>
void sweep(Shape /*shape*/, Step<Real> step, int threads) {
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

template <class Exec, class Real>
class NativeSolver final : public StepwiseSolver<Exec, Real> {
 public:
  using StepwiseSolver<Exec, Real>::StepwiseSolver;

  void update() override {
    with_stencil(this->problem_.scheme,
                 [&](auto shape) { sweep(shape, this->pointers(), this->threads_); });
  }
};

}  // namespace

Variant native_variant() {
  return Variant::of<NativeSolver, Where::host>(
      "native", "the best simple loop nest or GPU kernel, without Kokkos");
}

}  // namespace quartet::stencil3d
