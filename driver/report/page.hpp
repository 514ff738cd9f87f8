#pragma once

#include <string>
#include <vector>

#include "driver/runs.hpp"

namespace quartet::driver {

/// Makes one page that needs no network and no scripts.
std::string page_text(std::vector<Run> records);

/// Replaces the file whole or not at all.
void write_page(const std::string& path, std::vector<Run> records);

}  // namespace quartet::driver
