#pragma once

#include <array>

#include "apps/stencil3d/scheme.hpp"
#include "common/base/config.hpp"

namespace quartet::stencil3d {

/// A scheme's numbers as a run's precision holds them. Rounding them moves the wave's speed by a
/// few ulps, which adds up to a phase in a long run. So set-up and the checks use these too.
struct Coefficients {
  Coefficients(const Scheme& scheme, Precision precision);

  /// Minus the eigenvalue, at uniform speed, of one axis's part of q L or C^2 L, for a sine that
  /// advances by `phase_step` per cell.
  double symbol(double phase_step) const;

  int radius;
  /// The weights of L for the wave, and of q L for heat, by distance from the centre.
  std::array<double, max_radius + 1> weights{};
  double largest_courant2 = 1;  ///< C^2 of the fastest cell, or 1 for heat
};

}  // namespace quartet::stencil3d
