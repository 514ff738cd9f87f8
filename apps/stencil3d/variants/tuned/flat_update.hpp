#pragma once

#include <algorithm>

#include "apps/stencil3d/variants/tuned/bricks.hpp"
#include "apps/stencil3d/variants/tuned/shifted_rows.hpp"

namespace quartet::stencil3d {

/// One step on a grid so flat that its pencils would be mostly padding and ghosts. It takes a row
/// at a time, and reads the images of ghosts in their place.
template <class Shape, class Real, class Vector>
class FlatUpdate {
  static constexpr int radius = Shape::radius;
  static constexpr Index brick = Index{simd::lanes<Vector>} * radius * radius;

 public:
  static void run(const BrickGrid<Real>& grid, const BrickStep<Real>& step) {
    const auto end_of = [&](int direction, const Interval& pencils) {
      const Index end = pencils.end * radius;
      return grid.edges[direction][1].has_ghosts ? std::min(end, grid.layout.cells_along(direction))
                                                 : end;
    };
    for (Index y = step.y.begin * radius; y < end_of(1, step.y); ++y) {
      const Neighbours along_y = neighbours_of(grid, 1, y);
      for (Index z = step.z.begin * radius; z < end_of(2, step.z); ++z) {
        update_row(grid, step, along_y, neighbours_of(grid, 2, z));
      }
    }
  }

 private:
  /// Where a row's neighbours from -radius to radius lie along one direction, and their signs.
  struct Neighbours {
    Index offsets[2 * radius + 1];
    Real signs[2 * radius + 1];
  };

  static Neighbours neighbours_of(const BrickGrid<Real>& grid, int direction, Index centre) {
    const Layout::Spacing spacing = grid.layout.spacing(direction);
    const Index cells = grid.layout.cells_along(direction);
    Neighbours found;
    for (int i = 0; i <= 2 * radius; ++i) {
      const Index cell = centre + i - radius;
      const Edge<Real>& edge = grid.edges[direction][cell < 0 ? 0 : 1];
      const Index beyond = cell < 0 ? -1 - cell : cell - cells;
      const bool is_ghost = beyond >= 0 && edge.has_ghosts;
      found.signs[i] = is_ghost ? edge.ghosts[beyond].sign : 1;
      found.offsets[i] = is_ghost ? edge.ghosts[beyond].source
                                  : grid.layout.origin[direction] +
                                        floor_div(cell, radius) * spacing.outer +
                                        floor_mod(cell, radius) * spacing.inner;
    }
    return found;
  }

  static void update_row(const BrickGrid<Real>& grid, const BrickStep<Real>& step,
                         const Neighbours ys, const Neighbours zs) {
    const Weights<Real> weights = grid.weights;
    const Index y = ys.offsets[radius];
    const Index z = zs.offsets[radius];
    const Real* const current = step.current;
    const Real* const courant2 = step.courant2;
    Real* const next = step.next + y + z;
    const Index x_end = grid.layout.origin[0] + step.bricks.end * brick;
    for (Index x = grid.layout.origin[0] + step.bricks.begin * brick; x < x_end; x += brick) {
      const auto along_x =
          shifted_rows<radius, Vector>([&](Index bricks_ahead) QUARTET_INLINE_LAMBDA {
            return simd::load<Vector>(current + x + bricks_ahead * brick + y + z);
          });
      const auto u = [&](int dx, int dy, int dz) QUARTET_INLINE_LAMBDA -> Vector {
        if (dy != 0)
          return ys.signs[radius + dy] *
                 simd::load<Vector>(current + x + ys.offsets[radius + dy] + z);
        if (dz != 0)
          return zs.signs[radius + dz] *
                 simd::load<Vector>(current + x + y + zs.offsets[radius + dz]);
        return along_x[radius + dx];
      };
      simd::store(
          next + x,
          Shape::update(
              weights, u, [&]() QUARTET_INLINE_LAMBDA { return simd::load<Vector>(next + x); },
              [&]() QUARTET_INLINE_LAMBDA { return simd::load<Vector>(courant2 + x + y + z); }));
    }
    for (const Edge<Real>& edge : grid.edges[0]) {
      if (!edge.has_ghosts || !step.ends_rows) continue;
      for (int g = 0; g < radius; ++g)
        next[edge.ghosts[g].target] = edge.ghosts[g].sign * next[edge.ghosts[g].source];
    }
  }
};

}  // namespace quartet::stencil3d
