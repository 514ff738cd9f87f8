#pragma once

#include <vector>

#include "common/base/index.hpp"

namespace quartet::kripke_sweep {

/// The flux's moments by group and zone, in any layout, as validation and output see them.
struct HostMoments {
  const double* data = nullptr;
  Index moment_stride = 0;
  Index zone_stride = 0;
  std::vector<Index> group_offsets;

  double operator()(Index moment, Index group, Index zone) const {
    return data[moment * moment_stride + group_offsets[group] + zone * zone_stride];
  }

  /// For moment 0 this is the scalar flux, which compares directly with Kobayashi's one-group
  /// tables.
  double mean_over_groups(Index moment, Index zone) const {
    const auto groups = static_cast<Index>(group_offsets.size());
    double sum = 0;
    for (Index g = 0; g < groups; ++g) sum += (*this)(moment, g, zone);
    return sum / static_cast<double>(groups);
  }
};

}  // namespace quartet::kripke_sweep
