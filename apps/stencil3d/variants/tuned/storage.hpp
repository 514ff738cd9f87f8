#pragma once

// How `tuned` lays out a block on a CPU.

#include <algorithm>

#include "apps/stencil3d/problem.hpp"
#include "common/grid/layout.hpp"

namespace quartet::stencil3d {

/// Whether the last direction is too thin to be worth taking in whole pencils.
inline bool is_flat(const Layout& bricks) {
  return bricks.cells_along(2) < std::max<Index>(bricks.rows, 3);
}

/// The bricks and their directions, without strides yet. A flat or slender grid is turned, so that
/// vectors run along a long axis. Collective.
Layout choose_bricks(const Problem& problem, Index lanes);

/// Adds the strides, with room for the halos of time blocks this deep.
Layout laid_out(Layout bricks, const Decomposition& grid, Index depth);

}  // namespace quartet::stencil3d
