#pragma once

#include <vector>

#include "apps/kripke_sweep/problem.hpp"

namespace quartet::kripke_sweep {

/// Estimates how far the particle count is from its limit. Each change is about the spectral radius
/// times the one before, so what remains is a geometric series: many times the last change, where
/// little is absorbed.
class Convergence {
 public:
  /// Each rank is cut into `blocks`.
  Convergence(const Problem& problem, const Index3& blocks);

  /// The error relative to the last count. It is infinite until the changes are seen to shrink.
  double remaining_error(const std::vector<double>& counts) const;

 private:
  Index window_ = 2;  ///< changes are summed over this many iterations, and then compared
  double least_radius_;
};

}  // namespace quartet::kripke_sweep
