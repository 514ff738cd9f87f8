#include "tests/fuzz/target.hpp"

#include <sstream>
#include <stdexcept>

#include "common/base/error.hpp"
#include "common/harness/settings.hpp"

namespace quartet::testing {

bool FuzzTarget::accepts(const std::string& input) const {
  try {
    parse(input);
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::map<std::string, FuzzTarget>& fuzz_targets() {
  static std::map<std::string, FuzzTarget> targets;
  return targets;
}

void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(std::string("it is false that ") + property);
}

const Scratch& fuzz_folder() {
  static const Scratch folder;
  return folder;
}

Arguments arguments_in(const std::string& input) {
  Arguments arguments;
  std::istringstream stream(input.substr(0, input.find('\0')));
  for (std::string argument; std::getline(stream, argument, ' ');) arguments.push_back(argument);
  return arguments;
}

void parse_arguments(const Arguments& arguments, const std::function<void(CommandLine&)>& declare) {
  CommandLine command_line("app", "");
  Settings settings;
  declare(command_line);
  declare_settings(command_line, {"classic", "staged", "tuned"}, settings);
  command_line.parse(arguments);
}

}  // namespace quartet::testing
