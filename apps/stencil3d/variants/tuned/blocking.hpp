#pragma once

#include <array>

#include "apps/stencil3d/problem.hpp"
#include "apps/stencil3d/variants/tuned/schedule.hpp"
#include "common/grid/halo_plan.hpp"

namespace quartet::stencil3d {

/// How `tuned` stores and traverses this rank's block on a CPU.
struct Blocking {
  Index depth = 1;  ///< the most steps in a time block; the same on every rank
  std::array<Axis, 2> axes;
  std::array<Index, 2> parts{1, 1};  ///< the number of shrinking trapezoids along y and z
  /// Where there are too few pencils for the threads, each is cut into this many strips along x.
  /// The depth is then 1.
  Index strips = 1;
  Tiling tiling;
  Layout layout;
  HaloShape halo;

  /// These choices, as the record holds them.
  Properties properties() const;
};

/// Chooses from the caches and threads whatever `tuning` leaves open. Collective.
Blocking choose_blocking(const Problem& problem, const Config& config, const Tuning& tuning);

}  // namespace quartet::stencil3d
