#include "apps/kripke_sweep/validation/condensation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace quartet::kripke_sweep {
namespace {

using Values = std::vector<double>;

double dot(const Values& a, const Values& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Takes the part along a unit vector out of `vector`, and returns its size.
double project_out(const Values& unit, Values& vector) {
  const double along = dot(unit, vector);
  for (std::size_t i = 0; i < vector.size(); ++i) vector[i] -= along * unit[i];
  return along;
}

/// Makes the vectors orthonormal by the Gram-Schmidt process.
void orthonormalise(std::vector<Values>& vectors) {
  for (std::size_t k = 0; k < vectors.size(); ++k) {
    for (std::size_t j = 0; j < k; ++j) project_out(vectors[j], vectors[k]);
    const double length = std::sqrt(dot(vectors[k], vectors[k]));
    for (double& value : vectors[k]) value /= length;
  }
}

/// Subspace iteration finds the table's leading invariant subspace. It holds the plain sum, which
/// scattering conserves, and the slowest pair of modes in which the groups differ.
Condensation leading_subspace(const std::vector<Values>& table, Index size) {
  constexpr int most_iterations = 2000;
  const auto groups = static_cast<double>(table.size());
  std::vector<Values> images(size, Values(table.size()));
  for (Index k = 0; k < size; ++k) {
    for (std::size_t g = 0; g < table.size(); ++g) images[k][g] = std::pow(g / groups, k);
  }
  Condensation found{{}, Values(size * size)};
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    orthonormalise(found.weights = images);
    double squared_residual = 0;
    for (Index to = 0; to < size; ++to) {
      for (std::size_t g = 0; g < table.size(); ++g)
        images[to][g] = dot(table[g], found.weights[to]);
      Values rest = images[to];
      for (Index from = 0; from < size; ++from)
        found.transfers[from * size + to] = project_out(found.weights[from], rest);
      squared_residual += dot(rest, rest);
    }
    if (std::sqrt(squared_residual) <= (groups + 8) * std::numeric_limits<double>::epsilon()) break;
  }
  return found;
}

}  // namespace

double Condensation::source(Index group) const {
  return std::accumulate(weights[group].begin(), weights[group].end(), 0.0);
}

Index condensed_groups(const Options& options) {
  return options.scattering == Scattering::dense
             ? std::min(options.groups, Condensation::most_groups)
             : 1;
}

Condensation condense(const Options& options, const CrossSections& cross_sections) {
  if (options.scattering == Scattering::diagonal) {
    // Any weights serve. Unequal ones keep the errors of different groups from cancelling.
    Values weights(options.groups);
    for (Index g = 0; g < options.groups; ++g)
      weights[g] = 1 + static_cast<double>(g * 7919 % 1009) / 1009;
    return {{weights}, {1.0}};
  }
  std::vector<Values> table(options.groups, Values(options.groups));
  for (Index from = 0; from < options.groups; ++from) {
    for (Index to = 0; to < options.groups; ++to)
      table[from][to] = cross_sections.transfer_share(from, to);
  }
  return leading_subspace(table, condensed_groups(options));
}

}  // namespace quartet::kripke_sweep
