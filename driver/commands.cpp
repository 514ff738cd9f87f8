#include "driver/commands.hpp"

#include <algorithm>

#include "common/base/error.hpp"

namespace quartet::driver {

std::optional<Arguments> parse_or_help(CommandLine& command_line, const Arguments& arguments) {
  bool help = false;
  Arguments others;
  command_line.add_flag("-h,--help", "Print this help", help);
  command_line.add_positionals("arguments", "As in the first line", others);
  command_line.parse(arguments);
  if (!help) return others;
  print(command_line.help());
  return std::nullopt;
}

std::pair<Arguments, Arguments> split_at_dashes(const Arguments& arguments) {
  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  return {{arguments.begin(), dashes},
          {dashes + (dashes == arguments.end() ? 0 : 1), arguments.end()}};
}

bool has_option(const Arguments& app_options, const std::string& name) {
  return std::any_of(app_options.begin(), app_options.end(), [&](const std::string& option) {
    return option.substr(0, option.find('=')) == name;
  });
}

void refuse_among(const Arguments& app_options, const Arguments& names) {
  for (const std::string& name : names) {
    if (has_option(app_options, name))
      throw bad_input(name + " cannot take effect after --, since quartet sets it");
  }
}

}  // namespace quartet::driver
