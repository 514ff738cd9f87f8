#pragma once

#include <string_view>

#include "common/grid/files/stored_field.hpp"

namespace quartet::vtk {

/// Finds the requested array in a legacy VTK file. Throws bad_input, naming what is wrong; if it is
/// unclear which array is meant, it lists them.
FieldHeader read_header(std::string_view file, const ArrayRequest& request);

}  // namespace quartet::vtk
