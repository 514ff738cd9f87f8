#include "apps/stencil3d/variants/tuned/bricks.hpp"

#include "apps/stencil3d/variants/tuned/flat_update.hpp"
#include "apps/stencil3d/variants/tuned/storage.hpp"
#include "apps/stencil3d/variants/tuned/tile_update.hpp"

namespace quartet::stencil3d {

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
      using Vector = simd::Vector<Real, decltype(bits)::value>;
      return is_flat(layout) ? FlatUpdate<Shape, Real, Vector>::run
                             : TileUpdate<Shape, Real, Vector>::run;
    });
  });
}

template struct BrickGrid<float>;
template struct BrickGrid<double>;
template BrickKernel<float> find_brick_kernel(const Scheme&, const Layout&, int);
template BrickKernel<double> find_brick_kernel(const Scheme&, const Layout&, int);

}  // namespace quartet::stencil3d
