#include "driver/commands.hpp"

#include <algorithm>

#include "common/base/error.hpp"

namespace quartet::driver {

int run_main(const std::string& program, int (*work)(const Arguments&), int argc, char** argv) {
  ignore_signals_of_failed_writes();
  try {
    return work({argv + 1, argv + argc});
  } catch (const std::exception& failure) {
    const Error error = as_error(failure);
    print_error(program, error.what());
    return static_cast<int>(error.code());
  }
}

Arguments operator+(Arguments words, const Arguments& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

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

std::optional<std::string> value_of(const Arguments& app_options, const std::string& name) {
  std::optional<std::string> value;
  for (std::size_t i = 0; i < app_options.size(); ++i) {
    if (app_options[i] == name) value = i + 1 < app_options.size() ? app_options[i + 1] : "";
    if (app_options[i].rfind(name + "=", 0) == 0) value = app_options[i].substr(name.size() + 1);
  }
  return value;
}

void refuse_standard_input_twice(const Arguments& paths) {
  if (std::count(paths.begin(), paths.end(), "-") > 1)
    throw bad_input("standard input can be read only once");
}

void refuse_among(const Arguments& app_options, const Arguments& names) {
  for (const std::string& name : names) {
    if (value_of(app_options, name))
      throw bad_input(name + " cannot take effect after --, since quartet sets it");
  }
}

}  // namespace quartet::driver
