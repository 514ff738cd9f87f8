#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/file.hpp"
#include "common/grid/files/encoding.hpp"
#include "common/grid/files/field_shape.hpp"

namespace quartet {

/// Which array of a file is wanted.
struct ArrayRequest {
  std::vector<std::string> usual_names;  ///< in lower case; these are preferred among several
  std::optional<Index3> size{};          ///< chooses if cells and points have arrays of one name
  std::string name{};                    ///< the user's own choice, if any
};

/// Where and how a file holds a field, as its header says.
struct FieldHeader {
  std::optional<Index3> size;  ///< a raw file does not say
  bool flat = false;
  std::optional<GridGeometry> geometry;
  bool has_other_arrays = false;

  Encoding encoding;
  bool z_fastest = false;  ///< otherwise x is
  bool is_text = false;    ///< if so, the values are words from encoding.first_byte on
  /// Holds the whole field, with x fastest, if it cannot be read from the file block by block.
  std::vector<double> decoded_values;
};

/// An open field file whose header has been read.
struct StoredField {
  std::string name;  ///< as the user gave it: FILE or FILE:ARRAY
  File file;
  FieldHeader header;
};

/// Opens NumPy's .npy, legacy VTK or raw values. Throws bad_input, naming the file and the cause.
StoredField open_field(const std::string& name, ArrayRequest request);

}  // namespace quartet
