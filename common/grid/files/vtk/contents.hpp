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

/// A run of values in the file.
struct Values {
  Index count = 0;
  Encoding encoding;  ///< of text, only where it starts
  bool is_text = false;
  bool is_colour = false;  ///< bytes, which text spells as fractions of 255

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
  Index3 first_point{};  ///< of an EXTENT, counted from the ORIGIN
  GridGeometry geometry{{0, 0, 0}};
  /// By their keywords in lower case: points, x_coordinates, cells, offsets, connectivity, ...
  std::map<std::string, Values> mesh;
  std::vector<Attribute> attributes;
};

/// Passes over the whole file. Throws bad_input where it breaks the format.
Contents list_contents(std::string_view file);

}  // namespace quartet::vtk
