#pragma once

// The steps of a solve are shared evenly among its passes, so a pass may be one step short.

#include "common/measure/meter.hpp"

namespace quartet {

/// The depth of the deepest pass, when none may be deeper than `most`.
inline Index even_depth(Index steps, Index most) { return ceil_div(steps, ceil_div(steps, most)); }

/// Calls `take_steps(done, depth)` for each pass, with the steps done before it.
template <class TakeSteps>
void for_each_pass(Index steps, Index most, const TakeSteps& take_steps) {
  const Index passes = ceil_div(steps, most);
  for (Index pass = 0, done = 0; pass < passes; ++pass) {
    const Index depth = steps / passes + (pass < steps % passes ? 1 : 0);
    take_steps(done, depth);
    done += depth;
  }
}

/// Calls `take_steps(depth)` for each pass, and reports the progress.
template <class TakeSteps>
void for_each_pass(Index steps, Index most, Meter& meter, const TakeSteps& take_steps) {
  for_each_pass(steps, most, [&](Index done, Index depth) {
    take_steps(depth);
    meter.report_progress(done + depth, steps);
  });
}

}  // namespace quartet
