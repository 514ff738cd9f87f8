#pragma once

// The same iterations again, by code that shares no kernel, table or message with the variants. It
// is cheap because it solves for at most three condensed groups, and sweeps one octant, of which
// the others are mirror images.

#include <vector>

#include "apps/kripke_sweep/units.hpp"
#include "apps/kripke_sweep/validation/condensation.hpp"

namespace quartet::kripke_sweep {

struct Reference {
  Condensation condensation;
  std::vector<double> counts;  ///< after each iteration
  std::vector<double> flux;    ///< by this rank's zone, condensed group and moment
};

/// Each rank is cut into `blocks`, which matter only under block Jacobi. Collective.
Reference solve_reference(const Problem& problem, const Medium& medium, const Index3& blocks,
                          Index iterations);

/// The most memory that the reference needs on this rank.
double reference_bytes(const Problem& problem, const Index3& blocks);

}  // namespace quartet::kripke_sweep
