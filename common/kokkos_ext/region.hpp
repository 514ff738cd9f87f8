#pragma once

// Fences and profiling regions. Files that do not include Kokkos can use them too.

#include <string>

namespace quartet {

/// Waits for all kernels, as Kokkos::fence does.
void fence();

/// While it lives, Kokkos Tools count all work under this name.
class Region {
 public:
  explicit Region(const std::string& name);
  ~Region();
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
};

/// Whether the user has loaded a tool that is told of regions.
bool tool_sees_regions();

/// Does the action in a region, and returns what it returns.
template <class Action>
auto in_region(const std::string& name, const Action& action) {
  const Region region(name);
  return action();
}

}  // namespace quartet
