#pragma once

// Decides whether a field file is npy, vtk or raw_field. Both functions throw bad_input for
// a well-known format that is none of these, and say how to convert it.

#include <string>

#include "common/base/destination.hpp"

namespace quartet {

/// Goes by the ending of the name, in any letter case.
FileKind format_to_write(const std::string& path);

/// Goes by the file's first bytes if they name a format, and otherwise by its name.
FileKind format_to_read(const std::string& path);

}  // namespace quartet
