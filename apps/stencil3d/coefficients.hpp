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
  /// By distance from the centre: those of L for the wave, and of q L for heat.
  std::array<double, max_radius + 1> weights{};
  double largest_courant2 = 1;  ///< 1 for heat
};

/// Throws bad_input if the time step is so short that its effect would be lost in round-off.
void require_resolved_step(const Scheme& scheme, Precision precision);

}  // namespace quartet::stencil3d
