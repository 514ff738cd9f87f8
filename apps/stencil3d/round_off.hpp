#pragma once

// How much round-off a correct run may gather. Errors are relative to the size of the start.

#include "apps/stencil3d/problem.hpp"
#include "apps/stencil3d/start.hpp"

namespace quartet::stencil3d {

/// A run whose round-off could pass this share of the field is wrong, not merely long.
inline constexpr double loosest_tolerance = 0.05;

/// What one step may add to a cell.
double step_round_off(Precision precision);

/// What all the steps may add to a wave's cell, before any oscillation amplifies it.
double summed_round_off(const Problem& problem);

/// What is left at the end. `mean_share` is the part of the start's size that its mean makes up.
double final_round_off(const Problem& problem, const Start& start, double mean_share);

}  // namespace quartet::stencil3d
