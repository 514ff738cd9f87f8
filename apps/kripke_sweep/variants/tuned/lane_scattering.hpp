#pragma once

// Scattering as matrix products on the moments of `tuned`: for each material and degree, the table
// of transfers times the columns, one per zone and moment, of the zones that hold the material.
// With few groups the products are tiny, and are plain loops.

#include "apps/kripke_sweep/variants/tuned/lanes.hpp"
#include "common/base/interval.hpp"

namespace quartet::kripke_sweep {

struct LaneScattering {
  const Problem& problem;
  const Lanes& lanes;
  const Medium& medium;
  struct {
    /// The transfers, indexed (material, degree, panel of a few chunks, from group, to group). With
    /// few groups they are indexed (material, moment, from group, to group).
    double* table;
    double* flux;
    double* source;
  } arrays;

  static Index table_size(const Problem& problem, const Lanes& lanes);
  /// The room that each thread needs, and the zones that it should take at once.
  static Index workspace_size(const Lanes& lanes);
  static Index zones_at_once(const Lanes& lanes);

  void fill_table() const;

  /// Sets these zones' source from their flux and the fixed source. It clears their flux for the
  /// sweep, while that is in cache.
  void run(const Interval& zones, double* workspace) const;
};

}  // namespace quartet::kripke_sweep
