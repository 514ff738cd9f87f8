#pragma once

// The variants that exchange halos and sweep the whole block once per step. They differ only in the
// sweep.

#include <functional>

#include "apps/stencil3d/arithmetic.hpp"
#include "apps/stencil3d/problem.hpp"
#include "common/harness/app.hpp"

namespace quartet::stencil3d {

template <class Real>
using Sweep = std::function<void(const Step<Real>&)>;

/// The fields are in the memory of config.space.
template <class Real>
Plan plan_stepwise(const Problem& problem, const Config& config, Sweep<Real> sweep);

/// `sweep(shape, step)` is compiled for every Stencil and precision.
template <class GenericSweep>
Plan plan_stepwise_for_any_stencil(const Problem& problem, const Config& config,
                                   const GenericSweep& sweep) {
  return with_real(problem.precision, [&](auto zero) {
    using Real = decltype(zero);
    return plan_stepwise<Real>(
        problem, config, with_stencil(problem.scheme, [&](auto shape) {
          return Sweep<Real>([=](const Step<Real>& step) { sweep(shape, step); });
        }));
  });
}

}  // namespace quartet::stencil3d
