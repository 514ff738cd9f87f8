#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/runs.hpp"

namespace quartet::driver {

struct ScalingPoint {
  const Run* run = nullptr;
  /// The rate divided by that on the fewest cores. It is empty if the run failed or had too few
  /// cores.
  std::optional<double> speed_up;
  double ideal = 1;
};

/// The runs of one variant and platform on several numbers of cores. In strong scaling they solve
/// one problem, and in weak scaling they have the same work per core.
struct Series {
  bool weak = false;
  std::vector<ScalingPoint> points;  ///< sorted by their cores
  std::string tuning_label;          ///< tells it from a series with another tuning

  std::string title() const;
};

/// Finds the series among pooled runs, which must outlive them.
std::vector<Series> find_series(const std::vector<Run>& runs);

/// Makes a heading, and a row for each point, with the tuning values that differ among them.
Table scaling_table(const Series& series);

}  // namespace quartet::driver
