#pragma once

#include <optional>
#include <vector>

#include "common/index.hpp"

namespace quartet {

/// Interpolates linearly between the sorted values, of which there must be at least one.
double quantile(std::vector<double> values, double fraction);

inline double median(const std::vector<double>& values) { return quantile(values, 0.5); }

/// The interquartile range over the median.
double spread(const std::vector<double>& values);

/// Decides how many solves are run, and how many of them only warm up.
struct SamplingRule {
  std::optional<Index> repeat;
  std::optional<Index> warmup;
  bool few_samples = false;  ///< a third of the solves, for one of several passes

  /// Given the seconds of the first solve.
  Index warmups(double first_seconds) const;
  /// Given the number of samples so far and their total time.
  bool enough(double first_seconds, Index samples, double sampled_seconds) const;
};

}  // namespace quartet
