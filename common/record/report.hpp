#pragma once

// Records as text for people.

#include <string>
#include <vector>

#include "common/record/record.hpp"

namespace quartet {

/// "name value, name value"
std::string describe(const Properties& properties);

/// Aligns columns; the first `text_columns` to the left and the others to the right.
std::string format_table(const std::vector<std::vector<std::string>>& rows,
                         std::size_t text_columns = 1);

/// The problem and the machine, which all runs of one command share.
std::string format_heading(const Record& record);

/// One run: its configuration, rate, checks and kernels.
std::string format_run(const Record& record);

/// The runs side by side, each as a multiple of the first that ran.
std::string format_comparison(const std::vector<Record>& records);

/// The runs that ran, each as a multiple of its variant's scalar run.
std::string format_width_comparison(const std::vector<Record>& records);

}  // namespace quartet
