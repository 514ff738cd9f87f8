#pragma once

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "common/base/index.hpp"

namespace quartet {

using Property = std::variant<bool, Index, double, std::string, Index3, std::vector<double>>;

/// Named values in the order that they are shown. Apps describe a run with these, and so need no
/// JSON library.
using Properties = std::vector<std::pair<std::string, Property>>;

/// One comparison of a run's output with what it should be.
struct Check {
  std::string name;
  double error = 0;
  double tolerance = 0;

  /// A NaN compares false, so it fails.
  bool passed() const { return error <= tolerance; }
};

}  // namespace quartet
