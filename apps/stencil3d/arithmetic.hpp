#pragma once

// The update of one cell, or of one SIMD vector of cells, for every variant.

#include <cmath>
#include <limits>

#include "apps/stencil3d/scheme.hpp"
#include "common/kokkos_ext/vendor.hpp"

namespace quartet::stencil3d {

/// The stencil's weights, by distance from the centre. For heat they include the time step, and so
/// give the new value directly.
template <class Real>
struct Weights {
  Real at_distance[max_radius + 1] = {};
};

/// The weights are rounded to a common quantum, so that their sum is exact. Otherwise a smooth
/// field, whose Laplacian is tiny, would drift with the error in that sum. The partial sums are
/// exact too, so a field of ones stays as it is.
template <class Real>
Weights<Real> weights_of(const Scheme& scheme) {
  const double factor = scheme.is_wave() ? 1 : scheme.laplacian_factor();
  const int centre_exponent = scheme.is_wave() ? std::ilogb(3 * scheme.weight(0)) : 0;
  const double quantum = std::ldexp(std::numeric_limits<Real>::epsilon(), centre_exponent - 1);
  Weights<Real> weights;
  long double centre = scheme.is_wave() ? 0 : 1;
  for (int r = 1; r <= scheme.radius; ++r) {
    // The weights at odd distances set the stability limit, so they are rounded down.
    const double quanta = factor * scheme.weight(r) / quantum;
    weights.at_distance[r] =
        static_cast<Real>(quantum * (r % 2 == 1 ? std::floor(quanta) : std::round(quanta)));
    centre -= 6.0L * weights.at_distance[r];
  }
  weights.at_distance[0] = static_cast<Real>(centre);
  return weights;
}

/// The equation and the radius as a type, so that a kernel is compiled for each. Kernels call this
/// type their Shape.
template <Equation Kind, int Radius>
struct Stencil {
  static constexpr bool is_wave = Kind == Equation::wave;
  static constexpr int radius = Radius;

  /// Returns the cell's new value. `u(dx, dy, dz)` gives the field around the cell. Only the wave
  /// calls `old()`, for the cell's value a step earlier, and `courant2()`, for its C^2.
  template <class Real, class Around, class Old, class Courant2>
  static QUARTET_INLINE auto update(const Weights<Real>& weights, const Around& u,
                                    [[maybe_unused]] const Old& old,
                                    [[maybe_unused]] const Courant2& courant2) {
    const auto centre = u(0, 0, 0);
    auto sum = weights.at_distance[0] * centre;
    QUARTET_UNROLL
    for (int r = 1; r <= Radius; ++r) {
      sum += weights.at_distance[r] *
             ((u(-r, 0, 0) + u(r, 0, 0)) + (u(0, -r, 0) + u(0, r, 0)) + (u(0, 0, -r) + u(0, 0, r)));
    }
    if constexpr (is_wave) sum = courant2() * sum + (Real(2) * centre - old());
    return sum;
  }
};

/// Calls `action` with the scheme's Stencil.
template <int Radius = max_radius, class Action>
auto with_stencil(const Scheme& scheme, Action&& action) {
  if constexpr (Radius > 1) {
    if (scheme.radius < Radius) return with_stencil<Radius - 1>(scheme, action);
  }
  return scheme.is_wave() ? action(Stencil<Equation::wave, Radius>{})
                          : action(Stencil<Equation::heat, Radius>{});
}

}  // namespace quartet::stencil3d
