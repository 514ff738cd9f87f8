#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/runs.hpp"

namespace quartet::driver {

struct ScalingPoint {
  Run run;
  /// The rate over that on the fewest cores. Empty if the run failed or had too few cores.
  std::optional<double> speed_up;
  double ideal = 1;
};

/// One variant and platform on several numbers of cores: on one problem or, if weak, on the same
/// work per core.
struct Series {
  bool weak = false;
  std::vector<ScalingPoint> points;  ///< by cores
  std::string tuning_label;          ///< what tells it from a series with another tuning

  std::string title() const;
};

/// The series among pooled runs.
std::vector<Series> find_series(const std::vector<Run>& runs);

/// A heading, and a row for each point, with the tuning values that differ among them.
Table scaling_table(const Series& series);

}  // namespace quartet::driver
