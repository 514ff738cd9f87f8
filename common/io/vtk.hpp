#pragma once

// The legacy VTK format, for one scalar field on STRUCTURED_POINTS. Its binary data is big-endian.

#include <array>
#include <istream>
#include <optional>
#include <string>

#include "common/config.hpp"
#include "common/index.hpp"

namespace quartet {

/// Whether the name ends in .vtk, in any letter case.
bool is_vtk_name(const std::string& path);

/// Where a grid's cells lie in space.
struct CellGeometry {
  std::array<double, 3> corner{};
  std::array<double, 3> widths{1, 1, 1};
};

/// The text before binary values. With a `geometry` they belong to its cells, which are flat if
/// there is one layer; without, to points at the centres of cells of unit size.
std::string vtk_header(const std::string& field_name, const Index3& size, Precision precision,
                       const std::optional<CellGeometry>& geometry);

struct VtkContents {
  Index3 size{};  ///< in values
  Precision precision = Precision::float64;
  bool binary = false;
};

/// Reads up to the first value of the first array. Throws bad_input, naming what is wrong.
VtkContents read_vtk_header(std::istream& stream);

}  // namespace quartet
