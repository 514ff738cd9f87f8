#pragma once

// What a program says of itself. None of it needs Kokkos to be running.

#include <string>

#include "common/harness/app.hpp"

namespace quartet {

/// For --version, and the first part of every record's environment.
Properties build_properties();

std::string version_text(const AppInfo& info);
std::string list_text(const AppInfo& info);
std::string list_json(const AppInfo& info);

}  // namespace quartet
