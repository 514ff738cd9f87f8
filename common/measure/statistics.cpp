#include "common/measure/statistics.hpp"

#include <algorithm>

namespace quartet {
namespace {

constexpr Index fewest_samples = 5;
constexpr Index most_samples = 15;
constexpr double sampling_seconds = 2;
constexpr double long_solve_seconds = 5;

}  // namespace

double quantile(std::vector<double> values, double fraction) {
  std::sort(values.begin(), values.end());
  const double position = fraction * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  const std::size_t above = std::min(below + 1, values.size() - 1);
  return values[below] + (position - static_cast<double>(below)) * (values[above] - values[below]);
}

double spread(const std::vector<double>& values) {
  return (quantile(values, 0.75) - quantile(values, 0.25)) / median(values);
}

Index SamplingRule::warmups(double first_seconds) const {
  return warmup.value_or(first_seconds > long_solve_seconds ? 0 : 1);
}

bool SamplingRule::enough(double first_seconds, Index samples, double sampled_seconds) const {
  if (repeat) return samples >= *repeat;
  if (first_seconds > long_solve_seconds) return samples >= 1;
  return samples >= (sampled_seconds >= sampling_seconds ? fewest_samples : most_samples);
}

}  // namespace quartet
