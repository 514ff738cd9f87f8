#pragma once

// A table of contents for a legacy VTK file, which has none of its own.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/grid/files/encoding.hpp"
#include "common/grid/files/field_shape.hpp"

namespace quartet::vtk {

/// Where one array lies in the file.
struct Values {
  Index count = 0;
  Encoding encoding;  ///< for text, only first_byte has a meaning
  bool is_text = false;
  bool is_colour = false;  ///< colours are bytes, which a text file divides by 255

  /// Throws bad_input for a word that is no finite number.
  std::vector<double> read(std::string_view file) const;
};

/// An array on the points or the cells.
struct Attribute {
  std::string name;
  bool on_cells = false;
  bool is_scalar = false;  ///< one number for each point or cell
  Values values;
};

struct Contents {
  std::string dataset;  ///< in lower case
  std::optional<Index3> dimensions;
  Index3 first_point{};  ///< where an EXTENT starts, in points from the ORIGIN
  GridGeometry geometry{{0, 0, 0}};
  /// The arrays that define the mesh, by their keywords in lower case: points, x_coordinates,
  /// cells, offsets, connectivity, ...
  std::map<std::string, Values> mesh;
  std::vector<Attribute> attributes;
};

/// Scans the whole file. Throws bad_input where it breaks the format.
Contents list_contents(std::string_view file);

}  // namespace quartet::vtk
