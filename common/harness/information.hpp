#pragma once

// What a program says about itself. None of it needs MPI or Kokkos to be running.

#include <string>

#include "common/harness/app.hpp"

namespace quartet {

/// These are the lines of --version, and the first part of every record's environment.
Properties build_properties();

std::string version_text(const AppInfo& info);
std::string list_text(const AppInfo& info);
std::string list_json(const AppInfo& info);

}  // namespace quartet
