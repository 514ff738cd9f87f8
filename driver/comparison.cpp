#include "driver/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace quartet::driver {
namespace {

/// On a shared machine, whole processes differ by about this much even if their samples agree.
constexpr double assumed_noise = 0.04;

/// The chance that noise alone makes any row of a comparison slower.
constexpr double false_alarm_rate = 0.01;

/// A row whose noise is this many times the median row's was disturbed. Its noise is not pooled.
constexpr double disturbed_ratio = 4;

/// The variance of the median of many values is this many times that of their mean.
constexpr double median_penalty = 1.5708;  // pi / 2

/// How the logarithms of processes' times scatter about the mean of their own side.
struct Scatter {
  double squares = 0;
  double freedom = 0;  ///< degrees of freedom

  double noise() const { return freedom > 0 ? std::sqrt(squares / freedom) : 0; }
};

Scatter scatter_of(const Pair& pair) {
  Scatter scatter;
  for (const Run* run : {pair.before, pair.after}) {
    const auto processes = static_cast<double>(run->medians.size());
    double mean = 0;
    for (const double seconds : run->medians) mean += std::log(seconds) / processes;
    for (const double seconds : run->medians)
      scatter.squares += std::pow(std::log(seconds) - mean, 2);
    scatter.freedom += processes - 1;
  }
  return scatter;
}

/// Pools the scatter of all rows, and counts the assumed noise as one more measurement. With single
/// processes it is the only one. It also keeps two processes that agree by luck from being taken as
/// proof of a quiet machine.
Scatter pooled_scatter(const std::vector<Pair>& pairs) {
  std::vector<Scatter> rows;
  std::vector<double> noises;
  for (const Pair& pair : pairs) {
    const Scatter row = pair.both_passed() ? scatter_of(pair) : Scatter{};
    if (row.freedom == 0) continue;
    rows.push_back(row);
    noises.push_back(row.noise());
  }
  Scatter all{assumed_noise * assumed_noise, 1};
  const double disturbed = rows.empty() ? 0 : disturbed_ratio * median(noises);
  for (const Scatter& row : rows) {
    if (row.noise() > disturbed) continue;
    all.squares += row.squares;
    all.freedom += row.freedom;
  }
  return all;
}

/// The number of standard deviations that a normal variable exceeds with this chance.
double normal_quantile(double chance) {
  double low = 0;
  double high = 10;
  while (high - low > 1e-6) {
    const double middle = (low + high) / 2;
    (std::erfc(middle / std::sqrt(2.0)) / 2 > chance ? low : high) = middle;
  }
  return high;
}

/// The result is in units of one process's variance. The median of one or two values is their mean.
double variance_of_median(const Run& run) {
  const auto processes = static_cast<double>(run.medians.size());
  return (processes > 2 ? median_penalty : 1) / processes;
}

Change change_without_times(const Pair& pair) {
  const auto [before, after] = pair;
  if (after != nullptr && after->broke())
    return before != nullptr && before->broke() ? Change::still_broken : Change::broken;
  if (before == nullptr) return Change::added;
  const bool is_missing = after == nullptr ? before->ran() : before->passed();
  return is_missing ? Change::missing : Change::not_comparable;
}

/// A change is real if it exceeds `sigmas` standard errors.
Judgement judge_times(const Pair& pair, double threshold, double common_noise, double sigmas) {
  const double change =
      std::log(pair.after->pooled_seconds()) - std::log(pair.before->pooled_seconds());
  if (std::abs(change) <= std::log1p(threshold)) return {pair, Change::same};

  const double noise = std::max(common_noise, scatter_of(pair).noise());
  const double variance_needed = std::pow(change / (sigmas * noise), 2);
  if (variance_of_median(*pair.before) + variance_of_median(*pair.after) < variance_needed)
    return {pair, change > 0 ? Change::slower : Change::faster};
  const double passes = std::min(1e9, 2 * median_penalty / variance_needed);
  return {pair, change > 0 ? Change::maybe_slower : Change::maybe_faster,
          static_cast<Index>(passes) + 1};
}

}  // namespace

Index Comparison::count(Change change) const {
  return std::count_if(rows.begin(), rows.end(),
                       [&](const Judgement& row) { return row.change == change; });
}

Index Comparison::regressions() const {
  return count(Change::slower) + count(Change::broken) + count(Change::missing);
}

int Comparison::exit_code() const {
  if (regressions() > 0) return 1;
  return count(Change::maybe_slower) > 0 ? 3 : 0;
}

Comparison compare(const std::vector<Pair>& pairs, double threshold) {
  const Scatter scatter = pooled_scatter(pairs);
  Comparison comparison;
  comparison.noise = scatter.noise();
  comparison.is_noise_measured = scatter.freedom > 1;
  comparison.timed_rows =
      std::count_if(pairs.begin(), pairs.end(), std::mem_fn(&Pair::both_passed));
  // Each row gets an equal share of the false alarms (Bonferroni's correction).
  const double sigmas = normal_quantile(
      false_alarm_rate / static_cast<double>(std::max<Index>(comparison.timed_rows, 1)));
  for (const Pair& pair : pairs) {
    comparison.rows.push_back(pair.both_passed()
                                  ? judge_times(pair, threshold, comparison.noise, sigmas)
                                  : Judgement{pair, change_without_times(pair)});
  }
  return comparison;
}

}  // namespace quartet::driver
