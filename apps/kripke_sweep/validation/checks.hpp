#pragma once

#include <vector>

#include "apps/kripke_sweep/host_moments.hpp"
#include "apps/kripke_sweep/problem.hpp"

namespace quartet::kripke_sweep {

/// Holds the count of every iteration, and every moment of every zone after the last, to those of
/// the reference. `blocks` are those of each rank. Collective.
std::vector<Check> check_solution(const Problem& problem, const Medium& medium,
                                  const Index3& blocks, const std::vector<double>& counts,
                                  const HostMoments& flux);

}  // namespace quartet::kripke_sweep
