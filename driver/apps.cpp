#include "driver/apps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "build_settings.hpp"
#include "common/base/error.hpp"
#include "common/base/parse.hpp"
#include "common/record/json.hpp"
#include "driver/process.hpp"

namespace quartet::driver {

const Space& AppListing::space_named(const std::string& text) const {
  naming_errors("--space", [&] { parse_choice(text, {known_spaces.begin(), known_spaces.end()}); });
  const auto found = std::find(spaces.begin(), spaces.end(), Space{lower_case(text)});
  if (found != spaces.end() && variants_by_space.count(found->name) > 0) return *found;
  throw machine_limit(name + " is not built for that --space");
}

std::vector<std::string> built_app_names() { return {built_apps.begin(), built_apps.end()}; }

bool is_built_with_mpi() { return *built_launcher != '\0'; }

std::string default_launcher() {
  return std::filesystem::exists(built_launcher) ? built_launcher : "mpiexec";
}

AppListing list_app(const std::string& name) {
  AppListing app;
  app.path = name;
  if (name.find('/') == std::string::npos) {
    if (std::count(built_apps.begin(), built_apps.end(), name) == 0) {
      throw bad_input(
          fmt::format("'{}' is not one of the apps: {}", name, fmt::join(built_apps, ", ")));
    }
    app.path = std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
  }
  const Outcome outcome = run_process({app.path, "--list", "--json", "-"}, 60);
  try {
    const Json listing = Json::parse(outcome.out);
    app.name = listing.at("app");
    const Json& on_devices = listing.at("device_spaces");
    for (const Json& space : listing.at("spaces"))
      app.spaces.push_back({space, std::count(on_devices.begin(), on_devices.end(), space) > 0});
    listing.at("known_spaces").get_to(app.known_spaces);
    listing.at("simd").get_to(app.simd_bits);
    app.cores = listing.at("cores");
    for (const std::string variant : listing.at("variants")) {
      for (const std::string space : listing.at("variant_spaces").at(variant))
        app.variants_by_space[space].push_back(variant);
    }
  } catch (const Json::exception&) {
    throw machine_limit(
        fmt::format("{} does not answer --list: {}", app.path,
                    outcome.ending + outcome.err.substr(0, outcome.err.find('\n'))));
  }
  return app;
}

}  // namespace quartet::driver
