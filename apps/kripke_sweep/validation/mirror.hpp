#pragma once

#include <vector>

#include "apps/kripke_sweep/problem.hpp"

namespace quartet::kripke_sweep {

/// Adds to each zone's moments those of its mirror image across the centre of an axis, on whichever
/// rank that is. `moments` is stored by zone, group and moment. Collective.
void add_mirror_image(const Problem& problem, int axis, Index order, std::vector<double>& moments);

}  // namespace quartet::kripke_sweep
