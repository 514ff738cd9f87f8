#pragma once

// The update of one cell, or of one SIMD batch of cells, for every variant.

#include <cmath>
#include <limits>

#include "apps/stencil3d/scheme.hpp"
#include "common/grid/layout.hpp"
#include "common/kokkos_ext/vendor.hpp"

namespace quartet::stencil3d {

/// By distance from the centre. Heat's include the time step, and so give the new value directly.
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
    // The odd ones set the stability limit, which must not be lowered.
    const double quanta = factor * scheme.weight(r) / quantum;
    weights.at_distance[r] =
        static_cast<Real>(quantum * (r % 2 == 1 ? std::floor(quanta) : std::round(quanta)));
    centre -= 6.0L * weights.at_distance[r];
  }
  weights.at_distance[0] = static_cast<Real>(centre);
  return weights;
}

/// A scheme's shape as a type.
template <Equation Kind, int Radius>
struct Stencil {
  static constexpr bool is_wave = Kind == Equation::wave;
  static constexpr int radius = Radius;

  /// The new value. `u(dx, dy, dz)` is the field around the cell. Only the wave calls `old()`, for
  /// the cell a step earlier, and `courant2()`.
  template <class Real, class Field, class Old, class Courant2>
  static QUARTET_INLINE auto update(const Weights<Real>& weights, const Field& u,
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

/// One time step on fields in the natural layout. The pointers are to cell (0, 0, 0).
template <class Real>
struct Step {
  Weights<Real> weights;
  const Real* current;
  Real* next;  ///< holds the wave's previous field until it is overwritten
  const Real* courant2;
  Index nx, ny, nz;
  Index y_stride, z_stride;

  /// The pointers are to the start of the arrays, or null for fields that are absent.
  static Step on(const Layout& layout, const Scheme& scheme, const Real* current, Real* next,
                 const Real* courant2) {
    const auto at_origin = [&](auto* field) {
      return field == nullptr ? field : field + layout.position(0, 0, 0);
    };
    return {weights_of<Real>(scheme), at_origin(current),   at_origin(next),
            at_origin(courant2),      layout.extent[0],     layout.extent[1],
            layout.extent[2],         layout.pencil_stride, layout.slab_stride};
  }

  /// `Offset` is the integer type of the index arithmetic.
  template <class Offset>
  QUARTET_INLINE Offset position(Offset x, Offset y, Offset z) const {
    return x + y * static_cast<Offset>(y_stride) + z * static_cast<Offset>(z_stride);
  }

  /// `u(dx, dy, dz)` is the current field around the cell.
  template <class Shape, class Offset, class Field>
  QUARTET_INLINE void update_at(Offset at, const Field& u) const {
    next[at] = Shape::update(
        weights, u, [&] { return next[at]; }, [&] { return courant2[at]; });
  }

  template <class Shape, class Offset>
  QUARTET_INLINE void update_cell(Offset x, Offset y, Offset z) const {
    const Offset at = position(x, y, z);
    update_at<Shape>(
        at, [&](int dx, int dy, int dz) { return current[at + position<Offset>(dx, dy, dz)]; });
  }
};

}  // namespace quartet::stencil3d
