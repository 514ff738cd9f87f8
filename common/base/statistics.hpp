#pragma once

#include <vector>

namespace quartet {

/// Interpolates linearly between the sorted values, of which there must be at least one.
double quantile(std::vector<double> values, double fraction);

inline double median(const std::vector<double>& values) { return quantile(values, 0.5); }

/// The interquartile range divided by the median.
double spread(const std::vector<double>& values);

}  // namespace quartet
