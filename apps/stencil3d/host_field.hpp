#pragma once

#include "common/base/config.hpp"
#include "common/grid/layout.hpp"

namespace quartet::stencil3d {

/// A field in host memory, in any layout and precision, seen as rows of doubles. Set-up, validation
/// and files go through it, and so are written and compiled once for all variants.
struct HostField {
  void* data = nullptr;
  Precision precision = Precision::float64;
  Layout layout;

  /// `ghosts` more cells are read at both ends, so `row` starts at x = -ghosts.
  void read_row(Index y, Index z, double* row, Index ghosts = 0) const;
  void write_row(Index y, Index z, const double* row) const;
};

}  // namespace quartet::stencil3d
