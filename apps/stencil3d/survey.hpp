#pragma once

#include <array>

#include "apps/stencil3d/modes.hpp"
#include "apps/stencil3d/problem.hpp"
#include "apps/stencil3d/state.hpp"

namespace quartet::stencil3d {

/// The largest magnitude over all ranks of the current field, less `exact` if that is given.
/// A NaN anywhere makes it infinite.
double largest_magnitude(const Problem& problem, const State& state,
                         const ExactSolution* exact = nullptr);

/// The root of the sum of the current field's squares. `unit` is near its largest magnitude.
double l2_norm(const Problem& problem, const State& state, double unit);

/// Sums over all cells whose change in time is known for any data. The fields are divided by a
/// unit first, so that squares neither overflow nor vanish.
struct Survey {
  std::array<double, 3> projections{};  ///< u . mode
  double square = 0;                    ///< u . u
  double loss_in_step = 0;              ///< heat: what one more step takes from that
  double kinetic = 0;                   ///< wave: (u - old)^2 / C^2
  double potential = 0;                 ///< wave: -old . L(u)
  double weighted_square = 0;           ///< wave: (u^2 + old^2) / C^2
  double square_of_step = 0;            ///< heat: of what one step adds
};

Survey take_survey(const Problem& problem, const Modes& modes, const State& state, double unit);

}  // namespace quartet::stencil3d
