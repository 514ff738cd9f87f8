#include "common/base/units.hpp"

#include <fmt/format.h>

#include <vector>

namespace quartet {
namespace {

/// `value` is in the first unit, and each unit is 1000 of the one before.
std::string in_best_unit(double value, const std::vector<const char*>& units) {
  std::size_t unit = 0;
  for (; unit + 1 < units.size() && value >= 999.5; ++unit) value /= 1000;
  if (value >= 99.95 && value < 1e6) return fmt::format("{:.0f} {}", value, units[unit]);
  return fmt::format("{:#.3g} {}", value, units[unit]);
}

}  // namespace

std::string format_bytes(double bytes) {
  return in_best_unit(bytes / 1000, {"kB", "MB", "GB", "TB", "PB", "EB"});
}

std::string format_seconds(double seconds) {
  return in_best_unit(seconds * 1e6, {"us", "ms", "s"});
}

}  // namespace quartet
