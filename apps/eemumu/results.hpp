#pragma once

// Turns the sums into what a run reports.

#include <algorithm>
#include <string>
#include <vector>

#include "apps/eemumu/problem.hpp"

namespace quartet::eemumu {

// These lists serve code that treats all the members of Sums alike.
inline constexpr std::array count_members{&Sums::normal, &Sums::abnormal, &Sums::zeros};
inline constexpr std::array real_members{
    &Sums::values,          &Sums::squares, &Sums::forward_values,
    &Sums::forward_squares, &Sums::min,     &Sums::max};

/// Combines each element with those of the other ranks. Collective.
std::vector<Sums> sum_over_ranks(const std::vector<Sums>& sums, const World& world);

/// The results, given the sums at each energy. The single numbers of a scan are those at its peak.
Properties results_of(const Problem& problem, const std::vector<Sums>& totals);

/// The table of the line shape, from the results of a scan.
std::string scan_table(const Properties& results);

/// The value of a property, which must be present.
template <class T>
const T& property_named(const Properties& properties, std::string_view name) {
  const auto named = [&](const auto& property) { return property.first == name; };
  return std::get<T>(
      properties.at(std::find_if(properties.begin(), properties.end(), named) - properties.begin())
          .second);
}

}  // namespace quartet::eemumu
