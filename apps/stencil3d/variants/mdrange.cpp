// The same cell update, with the loops left to Kokkos.
#include <Kokkos_Core.hpp>

#include "apps/stencil3d/variants/stepwise.hpp"
#include "apps/stencil3d/variants/variants.hpp"
#include "common/kokkos_ext/spaces.hpp"

namespace quartet::stencil3d {
namespace {

template <class Shape, class Real>
struct UpdateCell {
  Step<Real> step;

  KOKKOS_FUNCTION void operator()(Index x, Index y, Index z) const {
    step.template update_cell<Shape>(x, y, z);
  }
};

template <class Shape, class Exec, class Real>
void sweep(const Exec& exec, const Step<Real>& step) {
  using XFastest = Kokkos::Rank<3, Kokkos::Iterate::Left, Kokkos::Iterate::Left>;
  using Cells = Kokkos::MDRangePolicy<Exec, XFastest, Kokkos::IndexType<Index>>;
  Kokkos::parallel_for("stencil3d::mdrange::update",
                       Cells(exec, {0, 0, 0}, {step.nx, step.ny, step.nz}),
                       UpdateCell<Shape, Real>{step});
}

}  // namespace

Plan plan_mdrange(const Problem& problem, const Config& config, const Tuning& /*tuning*/) {
  return with_space(config.space, [&](auto exec) {
    return plan_stepwise_for_any_stencil(problem, config, [exec](auto shape, const auto& step) {
      sweep<decltype(shape)>(exec, step);
    });
  });
}

}  // namespace quartet::stencil3d
