#include <fmt/format.h>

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
  const std::string name = arguments.empty() ? "" : arguments[0];
  const Arguments rest(arguments.begin() + (arguments.empty() ? 0 : 1), arguments.end());
  if (name == "run") return run_command(rest);
  if (name == "scale") return scale_command(rest);
  if (name == "report") return report_command(rest);
  if (name == "compare") return compare_command(rest);
  if (name != "--help" && name != "-h" && name != "--version")
    throw bad_input(fmt::format("'{}' is not run, scale, report or compare; see --help", name));
  const std::string version =
      fmt::format("quartet {} ({})\n", build_info::version, build_info::commit);
  print(name == "--version" ? version : usage);
  return 0;
}

}  // namespace
}  // namespace quartet::driver

int main(int argc, char** argv) {
  return quartet::driver::run_main("quartet", quartet::driver::dispatch, argc, argv);
}
