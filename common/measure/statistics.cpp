#include "common/measure/statistics.hpp"

#include <algorithm>

namespace quartet {
namespace {

struct Limits {
  Index fewest_samples;
  Index most_samples;
  double sampling_seconds;
  double long_solve_seconds;  ///< a longer first solve is the only sample
};

constexpr Limits usual_limits{5, 15, 2, 5};
/// Under a third, since each pass repeats the set-up, the warm-up and the checks.
constexpr Limits few_limits{1, 3, 0.25, 1};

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
  const Limits& limits = few_samples ? few_limits : usual_limits;
  return warmup.value_or(first_seconds > limits.long_solve_seconds ? 0 : 1);
}

bool SamplingRule::enough(double first_seconds, Index samples, double sampled_seconds) const {
  if (repeat) return samples >= *repeat;
  const Limits& limits = few_samples ? few_limits : usual_limits;
  if (first_seconds > limits.long_solve_seconds) return samples >= 1;
  return samples >=
         (sampled_seconds >= limits.sampling_seconds ? limits.fewest_samples : limits.most_samples);
}

}  // namespace quartet
