#pragma once

// Writes and reads the header of a legacy VTK file, as npy.hpp does for NumPy.

#include <string>
#include <string_view>

#include "common/grid/files/stored_field.hpp"

namespace quartet::vtk {

/// Returns the start of a legacy VTK file. Big-endian values and then a line end must follow it.
std::string header_for(const FieldShape& shape, const std::string& array_name);

/// Finds the requested array in a legacy VTK file. Throws bad_input, naming what is wrong; if it is
/// unclear which array is meant, it lists them.
FieldHeader read_header(std::string_view file, const ArrayRequest& request);

}  // namespace quartet::vtk
