#pragma once

// The format of a field file: FileKind's npy, vtk or raw_field. Both functions throw bad_input for
// a well-known format that is none of these, and say how to convert it.

#include <string>

#include "common/base/destination.hpp"

namespace quartet {

/// By the ending of the name, in any letter case.
FileKind format_to_write(const std::string& path);

/// By the file's signature if it has one, and else by its name.
FileKind format_to_read(const std::string& path);

}  // namespace quartet
