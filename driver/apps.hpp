#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/base/config.hpp"
#include "common/base/index.hpp"

namespace quartet::driver {

/// What an app says with --list. The driver learns all it knows of Kokkos and the machine this way.
struct AppListing {
  std::string name;
  std::string path;
  std::vector<Space> spaces;              ///< those that are built, the most parallel last
  std::vector<std::string> known_spaces;  ///< every name that its --space takes, built or not
  std::map<std::string, std::vector<std::string>> variants_by_space;  ///< the baseline first
  std::vector<int> simd_bits;  ///< the widths that are built, the widest last
  Index cores = 1;             ///< the physical cores that it may use

  /// Finds the space that the user named. It throws bad_input for an unknown name, and
  /// machine_limit for a space that is not built or has no variant.
  const Space& space_named(const std::string& text) const;
};

std::vector<std::string> built_app_names();

/// Runs the app with --list. `name` is that of an app beside this program, or the path of one.
AppListing list_app(const std::string& name);

bool is_built_with_mpi();

/// Returns the launcher of the MPI that the apps were built with. If this machine keeps its MPI
/// elsewhere, it returns the launcher on PATH.
std::string default_launcher();

}  // namespace quartet::driver
