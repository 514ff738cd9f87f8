#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/base/command_line.hpp"
#include "common/record/sink.hpp"

namespace quartet::driver {

using Arguments = std::vector<std::string>;

// Each command takes the arguments after its name, and returns the exit code.
int run_command(const Arguments& arguments);
int scale_command(const Arguments& arguments);
int report_command(const Arguments& arguments);
int compare_command(const Arguments& arguments);

/// Runs a program's work, and turns any exception into a message and an exit code.
int run_main(const std::string& program, int (*work)(const Arguments&), int argc, char** argv);

Arguments operator+(Arguments words, const Arguments& more);

/// Parses the options, and returns the other arguments. For --help it prints the help instead, and
/// returns nothing.
std::optional<Arguments> parse_or_help(CommandLine& command_line, const Arguments& arguments);

/// Splits the arguments at the first --. Those after it are for the apps.
std::pair<Arguments, Arguments> split_at_dashes(const Arguments& arguments);

/// Returns the last value that the apps' options give to this option, if they name it at all.
std::optional<std::string> value_of(const Arguments& app_options, const std::string& name);

void refuse_standard_input_twice(const Arguments& paths);

/// Refuses any of these options among the apps', since the driver sets them itself.
void refuse_among(const Arguments& app_options, const Arguments& names);

}  // namespace quartet::driver
