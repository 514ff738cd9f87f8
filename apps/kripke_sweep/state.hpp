#pragma once

// What a variant leaves after a solve, as validation and output see it on the host.

#include <cmath>
#include <functional>
#include <vector>

#include "apps/kripke_sweep/scheduler.hpp"

namespace quartet::kripke_sweep {

/// Moments by group and zone, in any layout.
struct HostMoments {
  const double* data = nullptr;
  Index moment_stride = 0;
  Index zone_stride = 0;
  std::vector<Index> group_offsets;

  double operator()(Index moment, Index group, Index zone) const {
    return data[moment * moment_stride + group_offsets[group] + zone * zone_stride];
  }
};

/// The values of a face pass through the unit's directions again and again.
struct DirectionPattern {
  Index run_length = 1;  ///< of values with one direction
  Index directions_per_item = 1;
};

struct State {
  HostMoments flux;    ///< after the last sweep
  HostMoments source;  ///< of the last sweep
  const double* faces = nullptr;
  std::function<DirectionPattern(const Unit&, const Face&)> pattern_of;
};

/// The flux's moment 0, summed over groups and over all ranks' zones by their share of each
/// material.
using Population = PerMaterial;

/// The populations after each iteration.
using History = std::vector<Population>;

inline double particle_count(const Problem& problem, const Population& population) {
  return 4 * M_PI * problem.zone_volume() * (population[0] + population[1] + population[2]);
}

/// Relative to the newer count.
inline double change_between(double previous_count, double count) {
  return (count - previous_count) / count;
}

}  // namespace quartet::kripke_sweep
