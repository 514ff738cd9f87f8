#pragma once

#include <string>
#include <vector>

#include "driver/runs.hpp"

namespace quartet::driver {

/// One page that needs no network and no scripts.
std::string page_text(const std::vector<Run>& records);

/// It replaces the file whole.
void write_page(const std::string& path, const std::vector<Run>& records);

}  // namespace quartet::driver
