#pragma once

// The variants that exchange halos and sweep the block once per step, with the cells stored one
// after another as the original stores them. They differ only in the sweep.

#include <functional>

#include "apps/disk_fv/field_solver.hpp"

namespace quartet::disk_fv {

/// One step for a fixed run of cells.
template <class Real>
using Sweep = std::function<void(const Real* from, Real* to)>;

template <class Real>
struct Stepwise {
  std::function<Sweep<Real>(const Layout& layout, const Interval& cells)> make_sweep;
  double table_bytes_per_cell = 0;  ///< kept, and read in every step
  int flops_per_cell = 0;
  /// If given, it takes the place of swapping the fields.
  std::function<void(const Real* from, Real* to, Index count)> copy{};
};

template <class Real>
Plan plan_stepwise(const Problem& problem, const Config& config, const Tuning& tuning,
                   const Stepwise<Real>& stepwise);

}  // namespace quartet::disk_fv
