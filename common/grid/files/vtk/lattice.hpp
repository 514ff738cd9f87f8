#pragma once

// Finds the regular grid in any kind of VTK dataset. meshio, for one, writes every grid as an
// unstructured mesh.

#include <string_view>
#include <vector>

#include "common/grid/files/vtk/contents.hpp"

namespace quartet::vtk {

struct Lattice {
  Index3 points{};
  GridGeometry geometry;
  /// Where each of the file's values goes in a field with x fastest. Empty if that is their order.
  std::vector<Index> places;

  /// Counts the values along each axis. An axis with one point still has one layer of cells.
  Index3 size() const;
};

/// Finds the grid of the values on the cells, or of those on the points. Throws bad_input unless
/// they form a whole grid that is evenly spaced along x, y and z.
Lattice find_lattice(std::string_view file, const Contents& contents, bool on_cells);

}  // namespace quartet::vtk
