#pragma once

#include "common/index.hpp"

namespace quartet {

/// Where the cells of one rank's block, and the ghosts around it, lie in an array.
///
/// Cells are stored in bricks of lanes x rows x rows, x fastest. The bricks along x form a pencil,
/// and the pencils along y form a slab. With bricks of one cell this is the usual layout.
struct Layout {
  Index3 extent{};
  Index lanes = 1;
  Index rows = 1;
  Index pencil_stride = 0;
  Index slab_stride = 0;
  Index3 origin{};  ///< what each axis adds to the position of cell (0, 0, 0)
  Index size = 0;   ///< of the array

  /// The usual layout, with the same number of ghosts on every side. Padding puts the first cell of
  /// each row at a multiple of `alignment`.
  static Layout natural(const Index3& extent, Index ghosts, Index alignment = 1);

  Index brick_size() const { return lanes * rows * rows; }

  /// A cell's position is the sum of one such offset per axis. Ghosts have negative coordinates,
  /// or ones past the extent.
  Index offset(int axis, Index cell) const {
    const Index width = axis == 0 ? lanes : rows;
    const Index3 outer{brick_size(), pencil_stride, slab_stride};
    const Index3 inner{1, lanes, lanes * rows};
    return origin[axis] + floor_div(cell, width) * outer[axis] +
           floor_mod(cell, width) * inner[axis];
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
