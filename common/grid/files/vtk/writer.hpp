#pragma once

#include <string>

#include "common/grid/files/field_shape.hpp"

namespace quartet::vtk {

/// The text of a legacy VTK file before its big-endian values, which a line end follows.
std::string header_for(const FieldShape& shape, const std::string& array_name);

}  // namespace quartet::vtk
