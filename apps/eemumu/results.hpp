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
Facts results_of(const Problem& problem, const std::vector<Sums>& totals);

/// The line shape in the results of a scan.
std::string scan_table(const Facts& results);

/// It must be there.
template <class T>
const T& fact_named(const Facts& facts, std::string_view name) {
  const auto named = [&](const auto& fact) { return fact.first == name; };
  return std::get<T>(
      facts.at(std::find_if(facts.begin(), facts.end(), named) - facts.begin()).second);
}

}  // namespace quartet::eemumu
