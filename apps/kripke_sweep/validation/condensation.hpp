#pragma once

#include <vector>

#include "apps/kripke_sweep/problem.hpp"

namespace quartet::kripke_sweep {

/// A few weighted sums over the groups that scatter only into each other. All groups have the same
/// total cross sections, so these sums obey a transport problem of their own, exactly.
struct Condensation {
  static constexpr Index most_groups = 3;

  /// The weights of each sum, indexed [condensed group][group]. The first sum alone gives the
  /// particle count.
  std::vector<std::vector<double>> weights;
  /// The share that scatters, by condensed origin and then destination.
  std::vector<double> transfers;

  Index groups() const { return static_cast<Index>(weights.size()); }
  /// The fixed source, which is 1 in every group before condensation.
  double source(Index group) const;
};

Index condensed_groups(const Options& options);

Condensation condense(const Options& options, const CrossSections& cross_sections);

}  // namespace quartet::kripke_sweep
