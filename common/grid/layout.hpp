#pragma once

#include "common/base/index.hpp"

namespace quartet {

/// Where the cells of one rank's block, and the ghosts around it, lie in an array.
///
/// Cells are stored in bricks of lanes x rows x rows. The bricks along the first direction form a
/// pencil, and the pencils along the second form a slab. With bricks of one cell, and the
/// directions x, y and z, this is the usual layout.
struct Layout {
  Index3 extent{};  ///< the block's cells along x, y and z
  Index lanes = 1;
  Index rows = 1;
  std::array<int, 3> axes{0, 1, 2};  ///< the axis that runs in each direction
  Index pencil_stride = 0;
  Index slab_stride = 0;
  Index3 origin{};  ///< what each direction adds to the position of cell (0, 0, 0)
  Index size = 0;   ///< the length of the array

  /// The usual layout, with the same number of ghosts on every side. Padding puts the first cell of
  /// each row at a multiple of `alignment`.
  static Layout natural(const Index3& extent, Index ghosts, Index alignment = 1);

  Index brick_size() const { return lanes * rows * rows; }

  int direction_of(int axis) const { return axis == axes[0] ? 0 : axis == axes[1] ? 1 : 2; }
  Index cells_along(int direction) const { return extent[axes[direction]]; }

  /// Along one direction, a brick is `width` cells wide. Its cells lie `inner` values apart, and
  /// bricks lie `outer` values apart.
  struct Spacing {
    Index width, inner, outer;
  };
  Spacing spacing(int direction) const {
    if (direction == 0) return {lanes, 1, brick_size()};
    return direction == 1 ? Spacing{rows, lanes, pencil_stride}
                          : Spacing{rows, lanes * rows, slab_stride};
  }

  /// A cell's position is the sum of one such offset per axis. Ghosts have negative coordinates,
  /// or ones past the extent.
  Index offset(int axis, Index cell) const {
    const int direction = direction_of(axis);
    const auto [width, inner, outer] = spacing(direction);
    return origin[direction] + floor_div(cell, width) * outer + floor_mod(cell, width) * inner;
  }

  Index position(Index x, Index y, Index z) const {
    return offset(0, x) + offset(1, y) + offset(2, z);
  }
};

inline Layout Layout::natural(const Index3& extent, Index ghosts, Index alignment) {
  const Index before = ceil_div(ghosts, alignment) * alignment;
  Layout layout;
  layout.extent = extent;
  layout.pencil_stride = ceil_div(before + extent[0] + ghosts, alignment) * alignment;
  layout.slab_stride = layout.pencil_stride * (extent[1] + 2 * ghosts);
  layout.origin = {before, ghosts * layout.pencil_stride, ghosts * layout.slab_stride};
  layout.size = layout.slab_stride * (extent[2] + 2 * ghosts);
  return layout;
}

}  // namespace quartet
