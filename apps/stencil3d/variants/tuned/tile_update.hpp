#pragma once

// One step on a tile, in whole bricks.

#include <array>

#include "apps/stencil3d/variants/tuned/bricks.hpp"
#include "apps/stencil3d/variants/tuned/shifted_rows.hpp"
#include "common/machine/model.hpp"

namespace quartet::stencil3d {

/// Hides where a pointer came from. Otherwise gcc keeps each of a brick's hundreds of addresses and
/// values in a variable of its own, and spills them.
template <class Pointer>
QUARTET_INLINE void forget(Pointer& pointer) {
  asm("" : "+r"(pointer));
}

/// Walks along y, updating `Stack` pencils that lie on top of each other along z.
template <class Shape, class Real, class Vector, int Stack>
class PencilSweep {
  static constexpr int radius = Shape::radius;
  static constexpr int lanes = simd::lanes<Vector>;
  static constexpr int brick = lanes * radius * radius;
  /// Bricks of one row are few enough to pass through registers, instead of being loaded thrice.
  static constexpr bool slides = radius == 1;
  /// The hardware's prefetcher follows single rows, but not the order within a large brick.
  static constexpr bool prefetches = radius > 2;
  /// It is less than MachineModel::prefetch_distance_bytes, since up to seven streams share L1.
  static constexpr int prefetch_distance = 2048 / sizeof(Real);

 public:
  static void run(const BrickGrid<Real>& grid, const BrickStep<Real>& step, Index z) {
    // The compiler need not read these local copies again after every store.
    const Layout layout = grid.layout;
    const std::array<Edge<Real>, 2> row_ends = grid.edges[0];
    const Index bricks = step.bricks.size();
    const bool ends_rows = step.ends_rows;
    const Index row_begin = layout.origin[0] + step.bricks.begin * brick;

    PencilSweep sweep(grid, step,
                      row_begin + layout.origin[1] + step.y.begin * layout.pencil_stride +
                          layout.origin[2] + z * layout.slab_stride);
    for (Index pencils = step.y.size(); pencils > 0; --pencils) {
      sweep.update_bricks(bricks);
      if (ends_rows) sweep.make_row_ends(row_ends, row_begin + bricks * brick);
      sweep.move(layout.pencil_stride - bricks * brick);
    }
  }

 private:
  /// `at` is the position of the first brick of the lowest pencil.
  QUARTET_INLINE PencilSweep(const BrickGrid<Real>& grid, const BrickStep<Real>& step, Index at)
      : weights_(grid.weights) {
    const Layout& layout = grid.layout;
    QUARTET_UNROLL
    for (int level = 0; level < Stack + 2; ++level) {
      column_[level] = step.current + at + (level - 1) * layout.slab_stride;
    }
    QUARTET_UNROLL
    for (int level = 0; level < Stack; ++level) {
      beside_[level][0] = column_[level + 1] - layout.pencil_stride;
      beside_[level][1] = column_[level + 1] + layout.pencil_stride;
      next_[level] = step.next + at + level * layout.slab_stride;
      courant2_[level] = Shape::is_wave ? step.courant2 + at + level * layout.slab_stride : nullptr;
    }
  }

  template <class Action>
  QUARTET_INLINE void for_each_pointer(const Action& action) {
    QUARTET_UNROLL
    for (auto& pointer : column_) action(pointer);
    QUARTET_UNROLL
    for (int level = 0; level < Stack; ++level) {
      action(beside_[level][0]);
      action(beside_[level][1]);
      action(next_[level]);
      if constexpr (Shape::is_wave) action(courant2_[level]);
    }
  }

  QUARTET_INLINE void move(Index distance) {
    for_each_pointer([&](auto& pointer) QUARTET_INLINE_LAMBDA { pointer += distance; });
  }

  QUARTET_INLINE void update_bricks(Index count) {
    slide_in(-1);
    slide_in(0);
    for (Index done = 0; done < count; ++done) {
      slide_in(1);
      QUARTET_UNROLL
      for (int z = 0; z < radius; ++z) update_layer(z);
      move(brick);
    }
  }

  QUARTET_INLINE void slide_in(int bricks_ahead) {
    if constexpr (slides) {
      QUARTET_UNROLL
      for (int level = 0; level < Stack; ++level) {
        window_[level] = {window_[level][1], window_[level][2],
                          simd::load<Vector>(column_[level + 1] + bricks_ahead * brick)};
      }
    }
  }

  /// Updates the rows at one z of each brick. All are stored at the end, so they can share loads.
  QUARTET_INLINE void update_layer(int z) {
    if (!slides) for_each_pointer([](auto& pointer) QUARTET_INLINE_LAMBDA { forget(pointer); });
    Vector results[Stack][radius];
    QUARTET_UNROLL
    for (int y = 0; y < radius; ++y) {
      QUARTET_UNROLL
      for (int level = 0; level < Stack; ++level) results[level][y] = update_row(level, y, z);
      if (prefetches && row(y, z) * sizeof(Real) % MachineModel::cache_line_bytes == 0) {
        for_each_pointer([&](const Real* pointer) QUARTET_INLINE_LAMBDA {
          __builtin_prefetch(pointer + row(y, z) + prefetch_distance);
        });
      }
    }
    QUARTET_UNROLL
    for (int y = 0; y < radius; ++y) {
      QUARTET_UNROLL
      for (int level = 0; level < Stack; ++level) {
        simd::store(next_[level] + row(y, z), results[level][y]);
      }
    }
  }

  QUARTET_INLINE Vector update_row(int level, int y, int z) const {
    const auto along_x =
        shifted_rows<radius, Vector>([&](Index bricks_ahead) QUARTET_INLINE_LAMBDA {
          return column_row(level, bricks_ahead, row(y, z));
        });
    const auto u = [&](int dx, int dy, int dz) QUARTET_INLINE_LAMBDA {
      if (dy == 0 && dz == 0) return along_x[radius + dx];
      const auto y_step = static_cast<int>(floor_div(y + dy, radius));
      const auto z_step = static_cast<int>(floor_div(z + dz, radius));
      const int at = row(y + dy - y_step * radius, z + dz - z_step * radius);
      if (y_step == 0) return column_row(level + z_step, 0, at);
      return simd::load<Vector>(beside_[level][y_step > 0 ? 1 : 0] + at);
    };
    return Shape::update(
        weights_, u,
        [&]() QUARTET_INLINE_LAMBDA { return simd::load<Vector>(next_[level] + row(y, z)); },
        [&]() QUARTET_INLINE_LAMBDA { return simd::load<Vector>(courant2_[level] + row(y, z)); });
  }

  QUARTET_INLINE Vector column_row(int level, Index bricks_ahead, int at) const {
    if (slides && 0 <= level && level < Stack) return window_[level][bricks_ahead + 1];
    return simd::load<Vector>(column_[level + 1] + bricks_ahead * brick + at);
  }

  /// Makes the ghosts along x of the pencils just written, while they are in cache. `position` is
  /// where along x the pointers stand.
  QUARTET_INLINE void make_row_ends(const std::array<Edge<Real>, 2>& row_ends,
                                    Index position) const {
    QUARTET_UNROLL
    for (const Edge<Real>& edge : row_ends) {
      if (!edge.has_ghosts) continue;
      for (int g = 0; g < radius; ++g) {
        const auto [target, source, sign] = edge.ghosts[g];
        QUARTET_UNROLL
        for (int i = 0; i < Stack * radius * radius; ++i) {
          Real* const cells = next_[i % Stack] - position + i / Stack * lanes;
          cells[target] = sign * cells[source];
        }
      }
    }
  }

  static constexpr int row(int y, int z) { return (z * radius + y) * lanes; }

  const Weights<Real> weights_;

  const Real* column_[Stack + 2];  ///< the stack, and the pencils below and above it
  const Real* beside_[Stack][2];
  Real* next_[Stack];
  const Real* courant2_[Stack];
  std::array<Vector, 3> window_[Stack] = {};  ///< the previous, present and next brick
};

template <class Shape, class Real, class Vector>
class TileUpdate {
  static constexpr int radius = Shape::radius;
  static constexpr int lanes = simd::lanes<Vector>;
  static constexpr Index brick = Index{lanes} * radius * radius;

 public:
  static void run(const BrickGrid<Real>& grid, const BrickStep<Real>& step) {
    make_ghost_rows(grid, step, 1, step.y, step.z);
    make_ghost_rows(grid, step, 2, step.z, step.y);
    // At radius 1 a pencil is a single row, so two are taken together in order to share loads.
    constexpr int stack = radius == 1 ? 2 : 1;
    Index z = step.z.begin;
    for (; z + stack <= step.z.end; z += stack) {
      PencilSweep<Shape, Real, Vector, stack>::run(grid, step, z);
    }
    for (; z < step.z.end; ++z) PencilSweep<Shape, Real, Vector, 1>::run(grid, step, z);
  }

 private:
  /// Makes the ghosts along y or z that the pencils are about to read.
  static void make_ghost_rows(const BrickGrid<Real>& grid, const BrickStep<Real>& step,
                              int direction, const Interval& along, const Interval& across) {
    const Layout& layout = grid.layout;
    const int other = 3 - direction;
    const Index pencil_stride = other == 1 ? layout.pencil_stride : layout.slab_stride;
    const Index row_stride = other == 1 ? lanes : lanes * radius;
    const bool touches[2] = {along.begin <= 0, along.end >= layout.cells_along(direction) / radius};
    for (int side = 0; side < 2; ++side) {
      const Edge<Real> edge = grid.edges[direction][side];
      if (!touches[side] || !edge.has_ghosts) continue;
      for (Index pencil = across.begin; pencil < across.end; ++pencil) {
        Real* cells = step.current + layout.origin[0] + step.bricks.begin * brick +
                      layout.origin[other] + pencil * pencil_stride;

        for (Index done = 0; done < step.bricks.size(); ++done, cells += brick) {
          for (int g = 0; g < radius; ++g) {
            const auto [target, source, sign] = edge.ghosts[g];
            for (Index row = 0; row < radius * row_stride; row += row_stride) {
              simd::store(cells + target + row, sign * simd::load<Vector>(cells + source + row));
            }
          }
        }
      }
    }
  }
};

}  // namespace quartet::stencil3d
