#pragma once

#include <vector>

#include "apps/kripke_sweep/state.hpp"

namespace quartet::kripke_sweep {

struct Solution {
  const Problem& problem;
  const Medium& medium;
  const Partition& partition;
  const Scheduler& scheduler;
  const History& history;
  State state;
};

/// What must hold, to round-off, after any number of iterations. Collective.
std::vector<Check> check_solution(const Solution& solution);

}  // namespace quartet::kripke_sweep
