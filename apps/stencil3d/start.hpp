#pragma once

// The state before the first step. Both functions are collective, and refuse bad values in files.

#include "apps/stencil3d/modes.hpp"
#include "apps/stencil3d/problem.hpp"
#include "apps/stencil3d/state.hpp"

namespace quartet::stencil3d {

/// Sets the wave's C^2 in each cell, scaled so that the largest is the one that --cfl gives.
void load_speeds(const Problem& problem, const State& state);

/// Sets the current field with its ghosts, and for the wave the previous one, so that it is at
/// rest.
void load_start(const Problem& problem, const Modes& modes, const State& state);

}  // namespace quartet::stencil3d
