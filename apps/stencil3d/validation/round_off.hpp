#pragma once

// How much round-off a correct run may gather. Errors are relative to the size of the start.

#include "apps/stencil3d/problem.hpp"

namespace quartet::stencil3d {

/// A run whose round-off could exceed this share of the field is wrong, not merely long.
inline constexpr double loosest_tolerance = 0.05;

/// The error that one step may add to a cell.
double step_round_off(Precision precision);

/// The error that all the steps may add to a wave's cell, before any oscillation amplifies it.
double summed_round_off(const Problem& problem);

/// The error that a wave may end with. `slowest_speed` is a share of the fastest cell's.
double wave_round_off(const Problem& problem, double slowest_speed);

/// The error that heat may end with. `mean_share` is the part of the start's size that its mean
/// makes up.
double heat_round_off(const Problem& problem, double mean_share);

}  // namespace quartet::stencil3d
