#pragma once

#include <array>

#include "apps/stencil3d/problem.hpp"
#include "apps/stencil3d/variants/tuned/schedule.hpp"
#include "common/grid/halo_plan.hpp"

namespace quartet::stencil3d {

/// How `tuned` stores and traverses this rank's block on a CPU.
struct Blocking {
  Index depth = 1;  ///< the most steps in a pass; the same on every rank
  std::array<Axis, 2> axes;
  std::array<Index, 2> cores{1, 1};
  Index strips = 1;  ///< of the pencils, where they are too few for the threads; only at depth 1
  Tiling tiling;
  Layout layout;
  HaloShape halo;
};

/// Chooses from the caches and threads whatever `tuning` leaves open. Collective.
Blocking choose_blocking(const Problem& problem, const Config& config, const Tuning& tuning);

}  // namespace quartet::stencil3d
