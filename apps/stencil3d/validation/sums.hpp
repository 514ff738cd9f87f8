#pragma once

// Reductions over all the cells of all ranks. A `unit` is near the field's largest magnitude:
// values are divided by it first, so that their sums and squares neither overflow nor vanish.

#include <array>

#include "apps/stencil3d/modes.hpp"
#include "apps/stencil3d/rescaling.hpp"

namespace quartet::stencil3d {

/// The largest error of a cell in the restored current field. A NaN anywhere makes it infinite.
double largest_error(const State& state, const Rescaling& rescaling, const RowAccess& exact);

/// The root of the sum of the restored current field's squares.
double l2_norm(const State& state, const Rescaling& rescaling);

/// The mean of a field. With --velocity the cells are weighted by 1 / C^2, so none may be still.
double weighted_mean(const State& state, const HostField& field, double unit);

/// Sums whose change in time is known for any data, in units of `unit`.
struct Sums {
  std::array<double, mode_count> projections{};  ///< u . mode
  double magnitude = 0;                          ///< |u|
  double square = 0;                             ///< u . u
  double square_of_laplacian = 0;                ///< L(u) . L(u), with q L for heat
  double loss_in_step = 0;                       ///< heat: what one more step takes from u . u

  // The velocity v = u - old obeys the wave equation too, and these add up to its energy. The
  // energy of u itself would not do: a cell that misses an update leaves it exactly as it was.
  double of_velocity = 0;      ///< -v . L(v)
  double of_acceleration = 0;  ///< C^2 L(u) . L(old)
  double energy() const { return of_velocity + of_acceleration; }
};

Sums take_sums(const State& state, const Modes& modes, double unit);

}  // namespace quartet::stencil3d
