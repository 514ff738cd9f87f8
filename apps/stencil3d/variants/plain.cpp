// The loop nest as people first write it: int indices, and nothing to say that the arrays differ.
// For all the compiler knows, a store may change what a later cell reads. It can test for that at
// run time, but at 25 points it gives up and leaves the loop scalar. Compare native.cpp.
#include <limits>

#include "apps/stencil3d/variants/stepwise.hpp"

namespace quartet::stencil3d {
namespace {

template <class Shape, class Real>
void sweep(Shape /*shape*/, const Step<Real>& step, int threads) {
  const auto nx = static_cast<int>(step.nx);
  const auto ny = static_cast<int>(step.ny);
  const auto nz = static_cast<int>(step.nz);
#pragma omp parallel for collapse(2) num_threads(threads)
  for (int z = 0; z < nz; ++z) {
    for (int y = 0; y < ny; ++y) {
      for (int x = 0; x < nx; ++x) step.template update_cell<Shape>(x, y, z);
    }
  }
}

template <class Exec, class Real>
class PlainSolver final : public StepwiseSolver<Exec, Real> {
 public:
  using StepwiseSolver<Exec, Real>::StepwiseSolver;

  static Plan plan(const Problem& problem, const Config& config, const Tuning& tuning) {
    problem.world.together([&] {
      if (natural_layout(problem).size <= std::numeric_limits<int>::max()) return;
      throw bad_input("variant plain has 32-bit indices, too few for a block of this --size");
    });
    return FieldSolver<Exec, Real>::plan(problem, config, tuning);
  }

  void update() override {
    with_stencil(this->problem_.scheme,
                 [&](auto shape) { sweep(shape, this->pointers(), this->threads_); });
  }
};

}  // namespace

Variant plain_variant() {
  return Variant::of<PlainSolver, Where::host>(
      "plain", "that nest with 32-bit indices and pointers that may alias");
}

}  // namespace quartet::stencil3d
