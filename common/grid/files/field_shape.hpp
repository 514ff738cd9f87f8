#pragma once

#include <array>

#include "common/base/config.hpp"
#include "common/base/index.hpp"

namespace quartet {

/// Where a grid lies in space. The default has a point at the centre of each unit cell.
struct GridGeometry {
  std::array<double, 3> origin{0.5, 0.5, 0.5};  ///< the grid's first point
  std::array<double, 3> spacing{1, 1, 1};
  bool on_cells = false;  ///< whether values belong to the cells between the points
};

struct FieldShape {
  Index3 size{};  ///< the whole grid's values along each axis
  Precision precision = Precision::float64;
  GridGeometry geometry{};
  bool flat = false;  ///< a 2D field, and not just a 3D one with one layer
};

}  // namespace quartet
