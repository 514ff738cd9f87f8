#pragma once

#include <map>
#include <string>
#include <vector>

namespace quartet::driver {

/// What an app says of itself with --list.
struct AppListing {
  std::string name;
  std::string path;
  std::vector<std::string> spaces;                                    ///< the most parallel last
  std::map<std::string, std::vector<std::string>> variants_by_space;  ///< the baseline first
};

std::vector<std::string> built_app_names();

/// `name` is that of an app beside this program, or the path of one.
AppListing list_app(const std::string& name);

/// The launcher of the MPI that the apps were built with. On a machine that keeps its MPI
/// elsewhere, the one on PATH.
std::string default_launcher();

}  // namespace quartet::driver
