#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/base/command_line.hpp"
#include "common/record/sink.hpp"

namespace quartet::driver {

using Arguments = std::vector<std::string>;

// Each returns the exit code.
int run_command(const Arguments& arguments);
int scale_command(const Arguments& arguments);
int report_command(const Arguments& arguments);
int compare_command(const Arguments& arguments);

/// Parses the options, and returns the other arguments; or prints the help, and returns nothing.
std::optional<Arguments> parse_or_help(CommandLine& command_line, const Arguments& arguments);

/// The arguments before the first --, and those after it, which are for the apps.
std::pair<Arguments, Arguments> split_at_dashes(const Arguments& arguments);

bool has_option(const Arguments& app_options, const std::string& name);

/// Refuses any of these options among the apps', since the driver sets them itself.
void refuse_among(const Arguments& app_options, const Arguments& names);

}  // namespace quartet::driver
