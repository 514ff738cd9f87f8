#pragma once

// The steps of a solve are shared evenly among its passes, so a pass may be one step short.

#include "common/measure/meter.hpp"

namespace quartet::stencil3d {

/// The depth of the deepest pass, when none may be deeper than `most`.
inline Index even_depth(Index steps, Index most) { return ceil_div(steps, ceil_div(steps, most)); }

/// Calls `take_steps(depth)` for each pass.
template <class TakeSteps>
void for_each_pass(Index steps, Index most, Meter& meter, const TakeSteps& take_steps) {
  const Index passes = ceil_div(steps, most);
  for (Index pass = 0; pass < passes; ++pass) {
    const Index done = share_begin(steps, passes, pass + 1);
    take_steps(done - share_begin(steps, passes, pass));
    meter.report_progress(done, steps);
  }
}

}  // namespace quartet::stencil3d
