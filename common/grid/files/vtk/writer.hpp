#pragma once

#include <string>

#include "common/grid/files/field_shape.hpp"

namespace quartet::vtk {

/// Returns the start of a legacy VTK file. Big-endian values and then a line end must follow it.
std::string header_for(const FieldShape& shape, const std::string& array_name);

}  // namespace quartet::vtk
