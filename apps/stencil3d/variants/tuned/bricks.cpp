#include "apps/stencil3d/variants/tuned/bricks.hpp"

#include <algorithm>

#include "apps/stencil3d/variants/tuned/storage.hpp"
#include "common/simd/batch.hpp"

namespace quartet::stencil3d {
namespace {

/// Hides where a pointer came from. Otherwise gcc keeps each of a brick's hundreds of addresses and
/// values in a variable of its own, and spills them.
template <class Pointer>
QUARTET_INLINE void forget(Pointer& pointer) {
  asm("" : "+r"(pointer));
}

template <int Radius, class Batch, class RowOf, int... Position>
QUARTET_INLINE std::array<Batch, 2 * Radius + 1> shifted_rows(
    const RowOf& row_of, std::integer_sequence<int, Position...> /*positions*/) {
  constexpr int lanes = simd::lanes<Batch>;
  return {simd::window<floor_mod(Position - Radius, lanes)>(
      row_of(floor_div(Position - Radius, lanes)), row_of(ceil_div(Position - Radius, lanes)))...};
}

/// A row moved by -Radius ... Radius cells along x. `row_of(n)` is that row, n bricks ahead.
template <int Radius, class Batch, class RowOf>
QUARTET_INLINE auto shifted_rows(const RowOf& row_of) {
  return shifted_rows<Radius, Batch>(row_of, std::make_integer_sequence<int, 2 * Radius + 1>{});
}

/// Walks along y, updating `Stack` pencils that lie on top of each other along z.
template <class Shape, class Real, class Batch, int Stack>
class PencilSweep {
  static constexpr int radius = Shape::radius;
  static constexpr int lanes = simd::lanes<Batch>;
  static constexpr int brick = lanes * radius * radius;
  /// Bricks of one row are few enough to pass through registers, instead of being loaded thrice.
  static constexpr bool slides = radius == 1;
  /// The hardware's prefetcher follows single rows, but not the order within a large brick.
  static constexpr bool prefetches = radius > 2;
  static constexpr int prefetch_distance = 2048 / sizeof(Real);

 public:
  static void run(const BrickGrid<Real>& grid, const BrickStep<Real>& step, Index z) {
    // Copies, which the compiler need not read again after every store.
    const Layout layout = grid.layout;
    const std::array<Edge<Real>, 2> row_ends = grid.edges[0];
    const Index bricks = step.bricks.length();
    const bool ends_rows = step.ends_rows;
    const Index row_begin = layout.origin[0] + step.bricks.begin * brick;

    PencilSweep sweep(grid, step,
                      row_begin + layout.origin[1] + step.y.begin * layout.pencil_stride +
                          layout.origin[2] + z * layout.slab_stride);
    for (Index pencils = step.y.length(); pencils > 0; --pencils) {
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
                          simd::load<Batch>(column_[level + 1] + bricks_ahead * brick)};
      }
    }
  }

  /// The rows at one z of each brick. All are stored at the end, so that they can share loads.
  QUARTET_INLINE void update_layer(int z) {
    if (!slides) for_each_pointer([](auto& pointer) QUARTET_INLINE_LAMBDA { forget(pointer); });
    Batch results[Stack][radius];
    QUARTET_UNROLL
    for (int y = 0; y < radius; ++y) {
      QUARTET_UNROLL
      for (int level = 0; level < Stack; ++level) results[level][y] = update_row(level, y, z);
      if (prefetches && row(y, z) * sizeof(Real) % 64 == 0) {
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

  QUARTET_INLINE Batch update_row(int level, int y, int z) const {
    const auto along_x = shifted_rows<radius, Batch>([&](Index bricks_ahead) QUARTET_INLINE_LAMBDA {
      return column_row(level, bricks_ahead, row(y, z));
    });
    const auto u = [&](int dx, int dy, int dz) QUARTET_INLINE_LAMBDA {
      if (dy == 0 && dz == 0) return along_x[radius + dx];
      const auto y_step = static_cast<int>(floor_div(y + dy, radius));
      const auto z_step = static_cast<int>(floor_div(z + dz, radius));
      const int at = row(y + dy - y_step * radius, z + dz - z_step * radius);
      if (y_step == 0) return column_row(level + z_step, 0, at);
      return simd::load<Batch>(beside_[level][y_step > 0 ? 1 : 0] + at);
    };
    return Shape::update(
        weights_, u,
        [&]() QUARTET_INLINE_LAMBDA { return simd::load<Batch>(next_[level] + row(y, z)); },
        [&]() QUARTET_INLINE_LAMBDA { return simd::load<Batch>(courant2_[level] + row(y, z)); });
  }

  QUARTET_INLINE Batch column_row(int level, Index bricks_ahead, int at) const {
    if (slides && 0 <= level && level < Stack) return window_[level][bricks_ahead + 1];
    return simd::load<Batch>(column_[level + 1] + bricks_ahead * brick + at);
  }

  /// The ghosts along x of the pencils just written, while they are in cache. `position` is where
  /// along x the pointers stand.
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
  std::array<Batch, 3> window_[Stack] = {};  ///< the previous, present and next brick
};

template <class Shape, class Real, class Batch>
class TileUpdate {
  static constexpr int radius = Shape::radius;
  static constexpr int lanes = simd::lanes<Batch>;
  static constexpr Index brick = Index{lanes} * radius * radius;

 public:
  static void run(const BrickGrid<Real>& grid, const BrickStep<Real>& step) {
    make_ghost_rows(grid, step, 1, step.y, step.z);
    make_ghost_rows(grid, step, 2, step.z, step.y);
    // A pencil of one row shares too few loads with itself.
    constexpr int stack = radius == 1 ? 2 : 1;
    Index z = step.z.begin;
    for (; z + stack <= step.z.end; z += stack) {
      PencilSweep<Shape, Real, Batch, stack>::run(grid, step, z);
    }
    for (; z < step.z.end; ++z) PencilSweep<Shape, Real, Batch, 1>::run(grid, step, z);
  }

 private:
  /// The ghosts along y or z that the pencils are about to read.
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

        for (Index done = 0; done < step.bricks.length(); ++done, cells += brick) {
          for (int g = 0; g < radius; ++g) {
            const auto [target, source, sign] = edge.ghosts[g];
            for (Index row = 0; row < radius * row_stride; row += row_stride) {
              simd::store(cells + target + row, sign * simd::load<Batch>(cells + source + row));
            }
          }
        }
      }
    }
  }
};

/// For a grid so flat that its pencils would be mostly padding and ghosts. It takes a row at a
/// time, and reads the images of ghosts in their place.
template <class Shape, class Real, class Batch>
class FlatUpdate {
  static constexpr int radius = Shape::radius;
  static constexpr Index brick = Index{simd::lanes<Batch>} * radius * radius;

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
  /// From -radius to radius.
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
          shifted_rows<radius, Batch>([&](Index bricks_ahead) QUARTET_INLINE_LAMBDA {
            return simd::load<Batch>(current + x + bricks_ahead * brick + y + z);
          });
      const auto u = [&](int dx, int dy, int dz) QUARTET_INLINE_LAMBDA -> Batch {
        if (dy != 0)
          return ys.signs[radius + dy] *
                 simd::load<Batch>(current + x + ys.offsets[radius + dy] + z);
        if (dz != 0)
          return zs.signs[radius + dz] *
                 simd::load<Batch>(current + x + y + zs.offsets[radius + dz]);
        return along_x[radius + dx];
      };
      simd::store(
          next + x,
          Shape::update(
              weights, u, [&]() QUARTET_INLINE_LAMBDA { return simd::load<Batch>(next + x); },
              [&]() QUARTET_INLINE_LAMBDA { return simd::load<Batch>(courant2 + x + y + z); }));
    }
    for (const Edge<Real>& edge : grid.edges[0]) {
      if (!edge.has_ghosts || !step.ends_rows) continue;
      for (int g = 0; g < radius; ++g)
        next[edge.ghosts[g].target] = edge.ghosts[g].sign * next[edge.ghosts[g].source];
    }
  }
};

}  // namespace

template <class Real>
BrickGrid<Real>::BrickGrid(const Scheme& scheme, const Decomposition& grid, const Layout& storage)
    : weights(weights_of<Real>(scheme)), layout(storage) {
  const Box block = grid.block();
  for (int axis = 0; axis < 3; ++axis) {
    for (int side = 0; side < 2; ++side) {
      if (grid.is_cut(axis, side)) continue;
      Edge<Real>& edge = edges[layout.direction_of(axis)][side];
      edge.has_ghosts = true;
      for (int g = 0; g < scheme.radius; ++g) {
        const Index ghost = side == 0 ? -1 - g : block.extent[axis] + g;
        const Image image = image_of(block.begin[axis] + ghost, grid.size[axis], grid.boundary);
        edge.ghosts[g] = {layout.offset(axis, ghost),
                          layout.offset(axis, image.cell - block.begin[axis]),
                          Real(image.mirrored ? -1 : 1)};
      }
    }
  }
}

template <class Real>
BrickKernel<Real> find_brick_kernel(const Scheme& scheme, const Layout& layout, int simd_bits) {
  return with_stencil(scheme, [&](auto shape) {
    return simd::with_width(simd_bits, [&](auto bits) -> BrickKernel<Real> {
      using Shape = decltype(shape);
      using Batch = simd::Batch<Real, decltype(bits)::value>;
      return is_flat(layout) ? FlatUpdate<Shape, Real, Batch>::run
                             : TileUpdate<Shape, Real, Batch>::run;
    });
  });
}

template struct BrickGrid<float>;
template struct BrickGrid<double>;
template BrickKernel<float> find_brick_kernel(const Scheme&, const Layout&, int);
template BrickKernel<double> find_brick_kernel(const Scheme&, const Layout&, int);

}  // namespace quartet::stencil3d
