// The loop nest as people first write it: int indices, and nothing to say that the arrays differ.
#include <limits>

#include "apps/stencil3d/variants/stepwise.hpp"
#include "apps/stencil3d/variants/variants.hpp"

namespace quartet::stencil3d {
namespace {

template <class Shape, class Real>
void sweep(const Step<Real>& step, int threads) {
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

}  // namespace

Plan plan_plain(const Problem& problem, const Config& config, const Tuning& /*tuning*/) {
  problem.world.together([&] {
    const Layout layout = Layout::natural(problem.grid.block().extent, problem.scheme.radius);
    if (layout.size <= std::numeric_limits<int>::max()) return;
    throw bad_input("variant plain has 32-bit indices, too few for a block of this --size");
  });
  return plan_stepwise_for_any_stencil(problem, config,
                                       [threads = config.threads](auto shape, const auto& step) {
                                         sweep<decltype(shape)>(step, threads);
                                       });
}

}  // namespace quartet::stencil3d
