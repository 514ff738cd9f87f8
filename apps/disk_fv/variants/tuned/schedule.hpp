#pragma once

// Which rows each thread advances in each step of a pass.

#include <vector>

#include "apps/disk_fv/layout.hpp"
#include "apps/disk_fv/problem.hpp"

namespace quartet::disk_fv {

/// Rows whose ends move by -1, 0 or 1 with each step.
struct Zone {
  Interval rows;
  int begin_slope = 0;
  int end_slope = 0;

  /// They may stick out of the grid.
  Interval at(Index step) const {
    return {rows.begin + begin_slope * step, rows.end + end_slope * step};
  }
};

/// The zones of each list are independent, and the lists run in this order.
struct Schedule {
  std::vector<Zone> cores;  ///< they shrink away from each other, and from the ghosts
  std::vector<Zone> seams;  ///< between cores
  std::vector<Zone> edges;  ///< where ranks meet; they advance the ghosts too
};

/// For passes of up to the layout's depth.
Schedule make_schedule(const Layout& layout, int threads);

struct Blocking {
  Index depth = 1;
  Index block = 1;  ///< rows in a tile
  Index band = 1;   ///< columns in a tile, in whole vectors
};

/// Collective.
Blocking choose_blocking(const Problem& problem, const Config& config, const Tuning& tuning);

}  // namespace quartet::disk_fv
