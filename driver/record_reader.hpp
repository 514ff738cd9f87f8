#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/runs.hpp"

namespace quartet::driver {

/// Finds the records in JSON Lines, indented JSON or JSON arrays. It skips each damaged record, and
/// describes it in `complaints`. It throws bad_input for a record of a newer format.
std::vector<Run> parse_runs(std::string_view text, const std::string& source,
                            std::vector<std::string>& complaints);

/// The file that the user means by a path. A folder means its results.jsonl, and - standard input.
std::string records_file(const std::string& path);

/// Reads the path's records_file, which may be a pipe. Complaints go to standard error,
/// and to `skipped` if it is given.
std::vector<Run> read_runs(const std::string& path, std::vector<std::string>* skipped = nullptr);

}  // namespace quartet::driver
