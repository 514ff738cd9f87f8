#pragma once

// From sums to what a run reports.

#include <algorithm>
#include <string>
#include <vector>

#include "apps/eemumu/problem.hpp"

namespace quartet::eemumu {

/// Collective, element by element.
std::vector<Sums> sum_over_ranks(const std::vector<Sums>& sums, const World& world);

/// From the sums at each energy. The single numbers of a scan are those at its peak.
Properties results_of(const Problem& problem, const std::vector<Sums>& totals);

/// The line shape in the results of a scan.
std::string scan_table(const Properties& results);

/// It must be there.
template <class T>
const T& property_named(const Properties& properties, std::string_view name) {
  const auto named = [&](const auto& property) { return property.first == name; };
  return std::get<T>(
      properties.at(std::find_if(properties.begin(), properties.end(), named) - properties.begin())
          .second);
}

}  // namespace quartet::eemumu
