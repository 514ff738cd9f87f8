#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/runs.hpp"

namespace quartet::driver {

/// The sound records of JSON Lines, or of JSON that is indented or in arrays. It describes each
/// unsound one in `complaints`, and throws bad_input for a newer format.
std::vector<Run> parse_runs(std::string_view text, const std::string& source,
                            std::vector<std::string>& complaints);

/// The path itself; for a folder, its results.jsonl; for -, standard input.
std::string records_file(const std::string& path);

/// From its records_file, which may be a pipe. Complaints go to standard error.
std::vector<Run> read_runs(const std::string& path);

}  // namespace quartet::driver
