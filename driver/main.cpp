#include <fmt/format.h>

#include <map>

#include "common/base/error.hpp"
#include "common/record/build_info.hpp"
#include "driver/commands.hpp"

namespace quartet::driver {
namespace {

constexpr const char* usage = R"(Usage: quartet COMMAND [OPTIONS]

  run [APP...]        Run the apps on every space, and write records and a report
  scale APP           Run one app on more and more ranks or threads
  report FILE...      Make an HTML page of records
  compare OLD NEW     Say which runs became faster or slower

quartet COMMAND --help lists a command's options.
)";

int dispatch(const Arguments& arguments) {
  const std::map<std::string, int (*)(const Arguments&)> commands{{"run", run_command},
                                                                  {"scale", scale_command},
                                                                  {"report", report_command},
                                                                  {"compare", compare_command}};
  const std::string name = arguments.empty() ? "" : arguments[0];
  if (name == "--help" || name == "-h" || name == "--version") {
    print(name == "--version"
              ? fmt::format("quartet {} ({})\n", build_info::version, build_info::commit)
              : usage);
    return 0;
  }
  const auto command = commands.find(name);
  if (command == commands.end())
    throw bad_input(fmt::format("'{}' is not run, scale, report or compare; see --help", name));
  return command->second({arguments.begin() + 1, arguments.end()});
}

}  // namespace
}  // namespace quartet::driver

int main(int argc, char** argv) {
  quartet::ignore_signals_of_failed_writes();
  try {
    return quartet::driver::dispatch({argv + 1, argv + argc});
  } catch (const std::exception& failure) {
    const quartet::Error error = quartet::as_error(failure);
    quartet::print_error("quartet", error.what());
    return static_cast<int>(error.code());
  }
}
