#pragma once

// NumPy's .npy format. An array is indexed u[z, y, x] or u[y, x], in whichever order it is stored.

#include <string>
#include <string_view>

#include "common/grid/files/stored_field.hpp"

namespace quartet::npy {

/// Returns the start of a file, which little-endian values with x fastest must follow.
std::string header_for(const FieldShape& shape);

/// Throws bad_input unless the bytes are one whole array of real numbers with up to three axes.
FieldHeader read_header(std::string_view file);

}  // namespace quartet::npy
