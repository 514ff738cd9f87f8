#pragma once

// Temporal blocking takes several steps, a time block, each time that it reads the grid. The steps
// of a solve are shared evenly among its time blocks, so some may be one step short.

#include "common/kokkos_ext/meter.hpp"

namespace quartet {

/// The depth of the deepest time block, when none may be deeper than `most`.
inline Index even_depth(Index steps, Index most) { return ceil_div(steps, ceil_div(steps, most)); }

/// Calls `take_steps(done, depth)` for each time block, with the steps done before it.
template <class TakeSteps>
void for_each_time_block(Index steps, Index most, const TakeSteps& take_steps) {
  const Index blocks = ceil_div(steps, most);
  for (Index block = 0, done = 0; block < blocks; ++block) {
    const Index depth = steps / blocks + (block < steps % blocks ? 1 : 0);
    take_steps(done, depth);
    done += depth;
  }
}

/// Calls `take_steps(depth)` for each time block, and reports the progress.
template <class TakeSteps>
void for_each_time_block(Index steps, Index most, Meter& meter, const TakeSteps& take_steps) {
  for_each_time_block(steps, most, [&](Index done, Index depth) {
    take_steps(depth);
    meter.report_progress(done + depth, steps);
  });
}

}  // namespace quartet
