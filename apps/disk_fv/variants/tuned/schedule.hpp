#pragma once

// Which rows each thread advances in each step of a time block.

#include <vector>

#include "apps/disk_fv/problem.hpp"
#include "apps/disk_fv/variants/subdomain.hpp"

namespace quartet::disk_fv {

/// A range of rows whose ends move by -1, 0 or 1 with each step. Drawn over time, it is a
/// trapezoid.
struct Trapezoid {
  Interval rows;
  int begin_slope = 0;
  int end_slope = 0;

  /// The rows of a step, which may stick out of the grid.
  Interval at(Index step) const {
    return {rows.begin + begin_slope * step, rows.end + end_slope * step};
  }
};

/// The lists run in this order, and the trapezoids of each list can run in parallel.
struct Schedule {
  std::vector<Trapezoid> shrinking;  ///< they draw away from each other, and from the ghosts
  std::vector<Trapezoid> growing;    ///< they fill the gaps between the shrinking ones
  std::vector<Trapezoid> edges;      ///< they fill the gaps between ranks, and advance the ghosts
};

/// The schedule serves for any time block of up to the subdomain's depth.
Schedule make_schedule(const Subdomain& subdomain, int threads);

struct Blocking {
  Index lanes = 1;  ///< values in a vector
  Index depth = 1;  ///< steps in the deepest time block
  Index block = 1;  ///< rows in a tile
  Index band = 1;   ///< columns in a tile, in whole vectors
};

/// Chooses what the user has left open. Collective.
Blocking choose_blocking(const Problem& problem, const Config& config, const Tuning& tuning);

}  // namespace quartet::disk_fv
