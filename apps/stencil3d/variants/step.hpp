#pragma once

#include "apps/stencil3d/arithmetic.hpp"
#include "common/grid/layout.hpp"

namespace quartet::stencil3d {

/// One time step on fields in the natural layout, for kernels that do their own index arithmetic.
/// `Values` is a pointer in the baselines, and a View of one dimension in the other variants.
template <class Real, class Values = Real*>
struct Step {
  Step() = default;
  Step(const Layout& layout, const Weights<Real>& stencil_weights, Values current_values = {},
       Values next_values = {}, Values courant2_values = {})
      : weights(stencil_weights),
        current(current_values),
        next(next_values),
        courant2(courant2_values),
        nx(layout.extent[0]),
        ny(layout.extent[1]),
        nz(layout.extent[2]),
        y_stride(layout.pencil_stride),
        z_stride(layout.slab_stride),
        origin(layout.position(0, 0, 0)) {}

  /// How far apart two cells lie in an array. `Offset` is the integer type of the arithmetic.
  template <class Offset>
  QUARTET_INLINE Offset distance(Offset dx, Offset dy, Offset dz) const {
    return dx + dy * static_cast<Offset>(y_stride) + dz * static_cast<Offset>(z_stride);
  }

  template <class Offset>
  QUARTET_INLINE Offset position(Offset x, Offset y, Offset z) const {
    return static_cast<Offset>(origin) + distance(x, y, z);
  }

  /// Updates the cell at a position. `u(dx, dy, dz)` gives the current field around it.
  template <class Shape, class Offset, class Around>
  QUARTET_INLINE void update_at(Offset at, const Around& u) const {
    next[at] = Shape::update(
        weights, u, [&] { return next[at]; }, [&] { return courant2[at]; });
  }

  template <class Shape, class Offset>
  QUARTET_INLINE void update_cell(Offset x, Offset y, Offset z) const {
    const Offset at = position(x, y, z);
    update_at<Shape>(
        at, [&](int dx, int dy, int dz) { return current[at + distance<Offset>(dx, dy, dz)]; });
  }

  Weights<Real> weights;
  Values current{};
  Values next{};      ///< holds the wave's previous field until the step overwrites it
  Values courant2{};  ///< only the wave has it
  Index nx = 0, ny = 0, nz = 0;
  Index y_stride = 0, z_stride = 0;
  Index origin = 0;  ///< the position of cell (0, 0, 0), which comes after some ghosts
};

}  // namespace quartet::stencil3d
