#include "apps/stencil3d/variants/tuned/bricks.hpp"

#include "common/simd/batch.hpp"

namespace quartet::stencil3d {
namespace {

/// Hides where a pointer came from. Otherwise gcc keeps each of a brick's hundreds of addresses and
/// values in a variable of its own, and spills them.
template <class Pointer>
QUARTET_INLINE void forget(Pointer& pointer) {
  asm("" : "+r"(pointer));
}

/// Updates `Stack` pencils that lie on top of each other along z.
template <class Shape, class Real, class Batch, int Stack>
class PencilSweep {
  static constexpr int radius = Shape::radius;
  static constexpr int lanes = simd::lanes<Batch>;
  static constexpr int brick = lanes * radius * radius;
  /// The hardware's prefetcher follows single rows, but not the order within a brick.
  static constexpr bool prefetches = radius > 2;
  static constexpr int prefetch_distance = 2048 / sizeof(Real);

 public:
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

  QUARTET_INLINE void run(Index bricks) {
    for (Index done = 0; done < bricks; ++done) {
      QUARTET_UNROLL
      for (int z = 0; z < radius; ++z) update_layer(z);
      for_each_pointer([](auto& pointer) QUARTET_INLINE_LAMBDA { pointer += brick; });
    }
  }

 private:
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

  /// The rows at one z of each brick. All are stored at the end, so that they can share loads.
  QUARTET_INLINE void update_layer(int z) {
    for_each_pointer([](auto& pointer) QUARTET_INLINE_LAMBDA { forget(pointer); });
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
    const Real* const centre = column_[level + 1] + row(y, z);
    const auto along_x = shifted_rows(centre, std::make_integer_sequence<int, 2 * radius + 1>{});
    const auto u = [&](int dx, int dy, int dz) QUARTET_INLINE_LAMBDA {
      if (dy == 0 && dz == 0) return along_x[radius + dx];
      const auto y_step = static_cast<int>(floor_div(y + dy, radius));
      const auto z_step = static_cast<int>(floor_div(z + dz, radius));
      const Real* const pencil =
          y_step == 0 ? column_[level + 1 + z_step] : beside_[level][y_step > 0 ? 1 : 0];
      return simd::load<Batch>(pencil + row(y + dy - y_step * radius, z + dz - z_step * radius));
    };
    return Shape::update(
        weights_, u,
        [&]() QUARTET_INLINE_LAMBDA { return simd::load<Batch>(next_[level] + row(y, z)); },
        [&]() QUARTET_INLINE_LAMBDA { return simd::load<Batch>(courant2_[level] + row(y, z)); });
  }

  /// A row moved by -radius ... radius cells along x, made of aligned loads from nearby bricks.
  template <int... Position>
  static QUARTET_INLINE std::array<Batch, 2 * radius + 1> shifted_rows(
      const Real* centre, std::integer_sequence<int, Position...> /*positions*/) {
    return {shifted_row<Position - radius>(centre)...};
  }

  template <int Shift>
  static QUARTET_INLINE Batch shifted_row(const Real* centre) {
    const Real* const low = centre + floor_div(Shift, lanes) * brick;
    constexpr int first_lane = floor_mod(Shift, lanes);
    return simd::window<first_lane>(simd::load<Batch>(low),
                                    simd::load<Batch>(first_lane == 0 ? low : low + brick));
  }

  static constexpr int row(int y, int z) { return (z * radius + y) * lanes; }

  const Weights<Real> weights_;
  const Real* column_[Stack + 2];  ///< the stack, and the pencils below and above it
  const Real* beside_[Stack][2];
  Real* next_[Stack];
  const Real* courant2_[Stack];
};

template <class Shape, class Real, class Batch>
class TileUpdate {
  static constexpr int radius = Shape::radius;
  static constexpr int lanes = simd::lanes<Batch>;
  static constexpr Index brick = Index{lanes} * radius * radius;
  /// A pencil of one row shares too few loads with itself.
  static constexpr int stack = radius == 1 ? 2 : 1;

 public:
  static void run(const BrickGrid<Real>& grid, const BrickStep<Real>& step) {
    make_ghost_rows(grid, step, 1, step.y, step.z);
    make_ghost_rows(grid, step, 2, step.z, step.y);
    Index z = step.z.begin;
    for (; z + stack <= step.z.end; z += stack) update_pencils<stack>(grid, step, z);
    if (stack > 1 && z < step.z.end) update_pencils<1>(grid, step, z);
  }

 private:
  template <int Stack>
  static void update_pencils(const BrickGrid<Real>& grid, const BrickStep<Real>& step, Index z) {
    const Layout& layout = grid.layout;
    for (Index y = step.y.begin; y < step.y.end; ++y) {
      const Index pencil =
          layout.origin[1] + y * layout.pencil_stride + layout.origin[2] + z * layout.slab_stride;
      PencilSweep<Shape, Real, Batch, Stack>(grid, step, pencil + first_brick(layout, step))
          .run(step.bricks.length());
      for (int level = 0; level < Stack; ++level) {
        make_row_ends(grid, step.next + pencil + level * layout.slab_stride);
      }
    }
  }

  static Index first_brick(const Layout& layout, const BrickStep<Real>& step) {
    return layout.origin[0] + step.bricks.begin * brick;
  }

  /// The ghosts along x of a pencil that has just been written, and so is still in cache.
  static QUARTET_INLINE void make_row_ends(const BrickGrid<Real>& grid, Real* pencil) {
    for (const Edge<Real>& edge : grid.edges[0]) {
      if (edge.count == 0) continue;
      for (int g = 0; g < radius; ++g) {
        const auto [target, source, sign] = edge.ghosts[g];
        QUARTET_UNROLL
        for (int row = 0; row < brick; row += lanes)
          pencil[target + row] = sign * pencil[source + row];
      }
    }
  }

  /// The ghosts along y or z that the pencils are about to read.
  static void make_ghost_rows(const BrickGrid<Real>& grid, const BrickStep<Real>& step, int axis,
                              const Interval& along, const Interval& across) {
    const Layout& layout = grid.layout;
    const int other = 3 - axis;
    const Index pencil_stride = other == 1 ? layout.pencil_stride : layout.slab_stride;
    const Index row_stride = other == 1 ? lanes : lanes * radius;
    const bool touches[2] = {along.begin <= 0, along.end >= layout.extent[axis] / radius};
    for (int side = 0; side < 2; ++side) {
      const Edge<Real>& edge = grid.edges[axis][side];
      if (!touches[side] || edge.count == 0) continue;
      for (Index pencil = across.begin; pencil < across.end; ++pencil) {
        Real* cells = step.current + first_brick(layout, step) + layout.origin[other] +
                      pencil * pencil_stride;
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

}  // namespace

template <class Real>
BrickGrid<Real>::BrickGrid(const Scheme& scheme, const Decomposition& grid, const Layout& storage)
    : weights(weights_of<Real>(scheme)), layout(storage) {
  const Box block = grid.block();
  for (int axis = 0; axis < 3; ++axis) {
    for (int side = 0; side < 2; ++side) {
      if (grid.is_cut(axis, side)) continue;
      Edge<Real>& edge = edges[axis][side];
      edge.count = scheme.radius;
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
BrickKernel<Real> find_brick_kernel(const Scheme& scheme, int simd_bits) {
  return with_stencil(scheme, [&](auto shape) {
    return simd::with_width(simd_bits, [](auto bits) -> BrickKernel<Real> {
      return TileUpdate<decltype(shape), Real, simd::Batch<Real, decltype(bits)::value>>::run;
    });
  });
}

template struct BrickGrid<float>;
template struct BrickGrid<double>;
template BrickKernel<float> find_brick_kernel(const Scheme&, int);
template BrickKernel<double> find_brick_kernel(const Scheme&, int);

}  // namespace quartet::stencil3d
