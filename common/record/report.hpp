#pragma once

// Formats records as text for people to read.

#include <string>
#include <vector>

#include "common/record/record.hpp"

namespace quartet {

/// Rows of cells. The first row is the heading.
using Table = std::vector<std::vector<std::string>>;

/// Formats the properties as "name value, name value".
std::string describe(const Properties& properties);

/// Aligns the first `text_columns` columns to the left, and the others to the right.
std::string format_table(const Table& rows, std::size_t text_columns = 1);

/// Gives each kernel's time and rates and, if ceilings were measured, how near it is to them.
Table kernel_table(const Record& record);

/// Describes the problem and the machine, which all runs of one command share.
std::string format_heading(const Record& record);

/// Describes one run: its configuration, rate, checks and kernels.
std::string format_run(const Record& record);

/// Lists the runs, with each rate as a multiple of the first that ran.
std::string format_comparison(const std::vector<Record>& records);

/// Lists the runs that ran, with each rate as a multiple of its variant's scalar run.
std::string format_width_comparison(const std::vector<Record>& records);

}  // namespace quartet
