#pragma once

#include <vector>

#include "apps/kripke_sweep/host_moments.hpp"
#include "apps/kripke_sweep/problem.hpp"

namespace quartet::kripke_sweep {

/// Compares the count of every iteration, and every moment of every zone after the last, with those
/// of the reference. Each rank is cut into `blocks`. Collective.
std::vector<Check> check_solution(const Problem& problem, const Medium& medium,
                                  const Index3& blocks, const std::vector<double>& counts,
                                  const HostMoments& flux);

}  // namespace quartet::kripke_sweep
