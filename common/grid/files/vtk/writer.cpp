#include "common/grid/files/vtk/writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace quartet::vtk {

std::string header_for(const FieldShape& shape, const std::string& array_name) {
  const GridGeometry& geometry = shape.geometry;
  Index3 points = shape.size;
  for (int axis = 0; geometry.on_cells && axis < (shape.flat ? 2 : 3); ++axis) ++points[axis];
  return fmt::format(
      "# vtk DataFile Version 3.0\nQuartet\nBINARY\nDATASET STRUCTURED_POINTS\nDIMENSIONS {}\n"
      "ORIGIN {}\nSPACING {}\n{}_DATA {}\nSCALARS {} {} 1\nLOOKUP_TABLE default\n",
      fmt::join(points, " "), fmt::join(geometry.origin, " "), fmt::join(geometry.spacing, " "),
      geometry.on_cells ? "CELL" : "POINT", shape.size[0] * shape.size[1] * shape.size[2],
      array_name, name_of(shape.precision, precision_names));
}

}  // namespace quartet::vtk
