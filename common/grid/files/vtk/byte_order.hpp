#pragma once

#include <string_view>

#include "common/grid/files/vtk/contents.hpp"

namespace quartet::vtk {

/// Binary VTK is big-endian, which home-made writers often forget. This is true if a sample of the
/// values is absurd as it stands, and ordinary with its bytes reversed.
bool looks_little_endian(std::string_view file, const Values& values);

}  // namespace quartet::vtk
